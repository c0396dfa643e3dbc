wmg_banner
#include "templates/platform/device.h"
#include "templates/spread/module.h"

wmg_backend
