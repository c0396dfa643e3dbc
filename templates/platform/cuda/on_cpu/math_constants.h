#pragma once
#include <math.h>

#define CUDART_INF_F INFINITY
#define CUDART_INF ((double)INFINITY)
#define CUDART_NAN_F NAN
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PI M_PI
