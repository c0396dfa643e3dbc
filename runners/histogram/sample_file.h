/* A user's samples. A fault in the file ends the point, naming the file and the line. */
#ifndef WM_SAMPLE_FILE_H
#define WM_SAMPLE_FILE_H

#include "runners/streaming/types.h"

typedef struct {
    void *items;
    size_t count;
} wh_samples;

/* Raw samples in the host's byte order, `channels` to a pixel. `name` is the file's in messages. */
wh_samples wh_read_raw(const char *path, const char *name, wm_type type, size_t channels);
/* One sample a line, in UTF-8 or UTF-16. Blank lines and `# remarks` are skipped. */
wh_samples wh_read_text(const char *path, const char *name, wm_type type);

#endif
