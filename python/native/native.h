/* What the parts of the Python extension share. */
#ifndef WP_NATIVE_H
#define WP_NATIVE_H

#include "templates/abi/histogram_request.h"

#ifdef __cplusplus
extern "C" {
#endif

/* templates/histogram/library/ for one type on one platform. */
typedef struct {
    int (*run)(const wh_request *request, void *stream);
    size_t (*scratch_bytes)(const wh_request *request, void *stream);
    const char *(*problem)(const wh_request *request);
} wp_library;

/* The calls return 0 or the runtime's error code. */
typedef struct {
    /* Makes the device current, and sets what leave() needs. It may replace the stream. */
    int (*enter)(int device, void **stream, int *before);
    void (*leave)(int device, int before);
    /* Waits for the stream. */
    int (*read)(void *stream, const uint64_t *word, uint64_t *value);
    const char *(*describe)(int error);
} wp_platform;

extern wp_platform wp_cpu, wp_cuda;

/* clang-format off */
#define WP_TYPES(each) \
    each(int8) each(uint8) each(int16) each(uint16) each(int32) each(uint32) each(int64) \
    each(uint64) each(float16) each(bfloat16) each(float32) each(float64)
#define WP_DECLARE(type) extern wp_library wp_cpu_##type, wp_cuda_##type;
WP_TYPES(WP_DECLARE)
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
