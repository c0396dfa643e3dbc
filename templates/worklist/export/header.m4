m4_dnl The skeleton of `make export`. The generator then copies each included file in, and gives
m4_dnl every name the user's prefix.
/* A worklist for irregular work in one CUDA or HIP kernel, exported by wavemill.
 * It is the code that wavemill measures at
 *
 *     wmg_value(«tuple»)
 *
 * Include it in any number of files that nvcc, hipcc or NVRTC compiles; it needs nothing else.
 *
 * An item is any plain struct of up to 64 bytes. Say what to do with one:
 *
 *     struct visit {
 *         __device__ void operator()(wl_pusher<Item> more, Item item, uint32_t index) const {
 *             more.push(other);              adds one task, with the index 0
 *             more.push(other, first, end);  adds a task for each index from first up to end
 *             more.push_at(priority, other, first, end);  with ORDER=priority; lower ones run first
 *             more.stop();                   ends the run early
 *         }
 *     };
 *
 * On the host, each returning 0 or an error for wl_error_text(); the stream may be left out:
 *
 *     wl_worklist<Item> list;
 *     wl_create(&list, capacity, stream);      or wl_place(&list, memory, bytes, capacity, stream)
 *     wl_add(list, item, first, end, stream);  or wl_fill(list, items, count, stream)
 *     wl_run(list, visit(), stream);           enqueues a kernel that runs until no task is left
 *     wl_finish(list, stream);                 waits, and says if room ran out
 *     wl_destroy(list);
 *
 * docs/worklist.md, in wavemill, has the other calls.
 *
wmg_value(«summary»)
 *
 * MIT licence; copyright the wavemill authors. */
#ifndef WL_EXPORTED_H
#define WL_EXPORTED_H

#if !defined(__HIP__) && !defined(__CUDACC__)
#error "compile this with nvcc or hipcc (for a .c file, add -x cu or -x hip)"
#endif

#include "templates/platform/device.h"

m4_include(«templates/worklist/constants.m4»)m4_dnl

wmg_backend

#include "templates/worklist/export/kernels.h"

#ifndef __CUDACC_RTC__
#include "templates/worklist/export/host.h"
#endif

#endif
