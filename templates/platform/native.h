/* The part of the device vocabulary that each platform defines in its own way. */
#ifndef WM_NATIVE_H
#define WM_NATIVE_H

#include "templates/platform/base.h"

#if defined(__HIP__) || defined(__CUDACC__)
#include "templates/platform/gpu.h"
#if defined(__HIP__)
#include "templates/platform/amd.h"
#else
#include "templates/platform/nvidia.h"
#endif
#else
#include "templates/platform/cpu.h"
#endif

#endif
