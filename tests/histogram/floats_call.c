#include "tests/histogram/platform.h"
#include "tests/histogram/floats.h"

size_t sample_bytes(void)
{
    return WT_BYTES;
}

int make_call(const float_call *given)
{
    size_t level_bytes = ((size_t)given->bins + 1) * WT_BYTES;
    size_t count_bytes = given->bins * sizeof(double);
    wh_request request;
    memset(&request, 0, sizeof request);
    if (!stream)
        open_platform();
    request.x.samples = upload(given->samples, given->count * WT_BYTES);
    request.x.bins = given->bins;
    request.x.spacing = given->spacing;
    request.x.lower = given->lower;
    request.x.upper = given->upper;
    request.x.levels = given->levels ? upload(given->levels, level_bytes) : NULL;
    request.x.levels_out = given->levels_out ? upload(given->levels_out, level_bytes) : NULL;
    request.count = given->count;
    request.weights = given->weights ? upload(given->weights, given->count * sizeof(float)) : NULL;
    request.counts = upload(given->counts, count_bytes);
    request.count_type = WH_F64;
    if (given->with_scratch) {
        request.scratch_bytes = wh_scratch_bytes(&request, stream);
        void *zeros = calloc(request.scratch_bytes, 1);
        if (!zeros)
            exit(2);
        request.scratch = upload(zeros, request.scratch_bytes);
        free(zeros);
    }
    int error = call(&request, false);
    download(given->counts, request.counts, count_bytes);
    if (given->levels_out)
        download(given->levels_out, request.x.levels_out, level_bytes);
    release();
    return error;
}
