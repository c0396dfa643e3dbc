m4_dnl The skeleton of `make export`. The generator then copies each included file in, and gives
m4_dnl every name the user's prefix.
/* A wave's `wmg_value(«op»)` of wmg_value(«type») values for CUDA and HIP, exported by wavemill.
 * It is the code that wavemill measures at
 *
 *     wmg_value(«tuple»)
 *
 * Include it in any number of files that nvcc or hipcc compiles; it needs nothing else. On the device:
 *
 *     wmg_value(«value_type») wr_wave(wmg_value(«value_type») value);                  all lanes of a whole wave call
 *     wmg_value(«value_type») wr_lanes(wm_mask lanes, wmg_value(«value_type») value);  the lanes of the mask call, and no others
 *
 * Every caller gets the result. Integer sums wrap. A minimum or maximum of floats orders -0 below +0,
 * and NaN beyond the infinity of its sign.
 *
wmg_value(«summary»)
 *
 * MIT licence; copyright the wavemill authors. */
#ifndef WR_EXPORTED_H
#define WR_EXPORTED_H

#if !defined(__HIP__) && !defined(__CUDACC__)
#error "compile this with nvcc or hipcc (for a .c file, add -x cu or -x hip)"
#endif

#include "templates/platform/device.h"
m4_ifelse(wmg_value(«type»), «f16», «#ifdef __HIP__
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif
»)m4_dnl

m4_include(«templates/types/constants.m4»)m4_dnl
wmg_constant(«WR_OPERATION», «op_name»)
wmg_constant(«WR_REAL_SUM», «real_sum»)
wmg_constant(«WR_VALUE», «value_type»)

#include "templates/reduce/parts/operand.h"

wmg_backend

#include "templates/reduce/export/calls.h"

#endif
