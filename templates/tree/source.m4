wmg_banner
#include "templates/tree/module.h"
#include "templates/platform/device.h"

wmg_backend
