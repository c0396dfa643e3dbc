wmg_banner
#include "templates/sssp/module.h"
#include "templates/platform/device.h"

wmg_backend
