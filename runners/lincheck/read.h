/* Reads a history in JSON Lines. docs/correctness.md has the format. */
#ifndef WM_READ_H
#define WM_READ_H

#include "runners/history/history.h"

typedef struct {
    wm_operation *ops;
    uint32_t *lines;       /* of each operation */
    size_t count, pending; /* all operations, and those that never returned */
} wm_history_file;

/* `name` is for messages. A bad file ends the program with status 2, and a message that names the line or the cause. */
wm_history_file wm_read_history(FILE *file, const char *name);

#endif
