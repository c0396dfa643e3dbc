/* One call of the library on host arrays. floats_call.c makes it, under the options that are on trial. */
#ifndef FLOATS_H
#define FLOATS_H

#include "templates/abi/histogram_request.h"

typedef struct {
    wh_spacing spacing;
    uint32_t bins;
    double lower, upper;
    const void *samples, *levels;
    size_t count;
    const float *weights; /* or NULL */
    double *counts;
    void *levels_out; /* or NULL */
    bool with_scratch;
} float_call;

#ifdef __cplusplus
extern "C" {
#endif
size_t sample_bytes(void);
int make_call(const float_call *given);
#ifdef __cplusplus
}
#endif

#endif
