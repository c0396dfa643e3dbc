/* What kernels need of the C library. NVRTC has none of it, so there the names are defined, with the
 * types that libcu++ gives them. Host code goes inside #ifndef __CUDACC_RTC__. */
#ifndef WM_STANDARD_H
#define WM_STANDARD_H

#ifndef __CUDACC_RTC__
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#else
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
typedef uint64_t uintptr_t;
#ifndef UINT64_MAX
#define INT32_MAX 0x7FFFFFFF
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MAX 0x7FFFFFFFFFFFFFFFll
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 0xFF
#define UINT16_MAX 0xFFFF
#define UINT32_MAX 0xFFFFFFFFu
#define UINT64_MAX 0xFFFFFFFFFFFFFFFFull
#endif
#endif

#endif
