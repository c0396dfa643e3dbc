/* For a function that a runner and a kernel both call. */
#ifndef WM_ANYWHERE_H
#define WM_ANYWHERE_H

#if defined(__NVCC__) || defined(__HIP__)
#define WM_ANYWHERE static inline __host__ __device__
#else
#define WM_ANYWHERE static inline
#endif

#endif
