m4_dnl The skeleton of `make export`. The generator then copies each included file in, and gives
m4_dnl every name the user's prefix.
/* An exact histogram of wmg_value(«type») samples for CUDA and HIP, exported by wavemill.
 * It is the code that wavemill measures at
 *
 *     wmg_value(«tuple»)
 *
 * Include it in any number of files that nvcc (for sm_60 or later) or hipcc compiles; it needs nothing
 * else. It stays exact under fast-math options.
 *
 *     int wh_even(const wmg_value(«sample_type») *samples, size_t count, uint32_t *counts, uint32_t bins,
 *                double lower, double upper, stream);
 *     int wh_range(const wmg_value(«sample_type») *samples, size_t count, uint32_t *counts, uint32_t bins,
 *                 const wmg_value(«level_type») *levels, stream);
 *
 * Pointers are to device memory, and there are bins + 1 ascending levels. A bin includes its lower
 * edge and not its upper one; NaN and samples outside are dropped. The counts are overwritten.
m4_ifelse(wmg_value(«channels»), 1, «»,
« * `count` is of pixels, each of wmg_value(«channels») samples. The first wmg_value(«active_channels») channels get `bins` counts each.
»)m4_dnl
 *
 * For rows with gaps, 64-bit counts, adding to counts, a closed last bin, weights, two dimensions or
 * scratch memory, which is optional and makes a call faster, fill in a wh_request (below):
 *
 *     int wh_histogram(const wh_request *request, stream);
 *     size_t wh_scratch_bytes(const wh_request *request, stream);
 *     const char *wh_problem(const wh_request *request);     why it would be refused, or NULL
 *
 * A call queues its work on the stream, which must be the current device's, and returns 0 or the
 * runtime's error code. It does not allocate or wait, and can be captured in a graph. Bad arguments
 * give cudaErrorInvalidValue or hipErrorInvalidValue, and nothing is written.
 *
 * MIT licence; copyright the wavemill authors. */
#ifndef WH_EXPORTED_H
#define WH_EXPORTED_H

#if !defined(__HIP__) && !defined(__CUDACC__)
#error "compile this with nvcc or hipcc (for a .c file, add -x cu or -x hip)"
#endif

#include "templates/abi/histogram_request.h"

m4_include(«templates/types/constants.m4»)m4_dnl
wmg_constant(«WH_SAMPLE», «sample_type»)
wmg_constant(«WH_CHANNELS», «channels»)
wmg_constant(«WH_ACTIVE», «active_channels»)
wmg_constant(«WH_BLOCK_SIZE», «block_size»)
wmg_constant(«WH_ITEMS», «items_per_thread»)

#include "templates/histogram/library/library.h"

#endif
