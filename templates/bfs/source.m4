wmg_banner
#include "templates/bfs/module.h"
#include "templates/platform/device.h"

wmg_backend
