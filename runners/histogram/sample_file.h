/* A user's samples. A fault in the file stops the run, naming the file and the line. */
#ifndef WM_SAMPLE_FILE_H
#define WM_SAMPLE_FILE_H

#include "runners/streaming/types.h"

typedef struct {
    void *items;
    size_t count;
} wh_samples;

/* Reads the point's `file`, called `file_name` in messages, with `channels` samples to a pixel.
 *
 * By its `file_form`, it holds:
 *   none     raw samples in the host's byte order;
 *   array    from `file_offset`, `file_count` items of `file_type`, whose `file_order` is "big" or
 *            "little"; with a `file_fortran_shape`, such as 3x4, the first index runs fastest;
 *   lines    one sample or nothing on each line;
 *   pixels   samples with any white space between. */
wh_samples wh_read_samples(wm_type type, size_t channels);

#endif
