/* The point's type as CUB and rocPRIM know it. Only their adapters, which are C++, use this. */
#ifndef WT_NATIVE_H
#define WT_NATIVE_H

#include "templates/types/item.h"

#include <type_traits>
#ifdef WM_PLATFORM_AMD
#include <hip/hip_fp16.h>
#else
#include <cuda_fp16.h>
#endif

#if WT_FLOAT && WT_BYTES == 2
using wt_native = __half;
#elif WT_FLOAT
using wt_native = wt_value;
#elif WT_SIGNED && WT_BYTES == 16
using wt_native = __int128_t;
#elif WT_SIGNED
using wt_native = std::make_signed_t<wt_bits>;
#else
using wt_native = wt_bits;
#endif

#endif
