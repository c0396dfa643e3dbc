/* A user's samples. A fault in the file ends the point, naming the file and the line. */
#ifndef WM_SAMPLE_FILE_H
#define WM_SAMPLE_FILE_H

#include "runners/streaming/types.h"

typedef struct {
    void *items;
    size_t count;
} wh_samples;

/* Reads the point's `file`, called `file_name` in messages, with `channels` samples to a pixel.
 *
 * With no `file_form` it holds raw samples in the host's byte order, of `file_type` if there is one.
 * Otherwise it is UTF-8: for "lines", one sample a line, less blank lines and `# remarks`; for
 * "pixels", samples with any white space between. */
wh_samples wh_read_samples(wm_type type, size_t channels);

#endif
