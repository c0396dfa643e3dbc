#include <inttypes.h>

#include "runners/history/history.h"

void wm_print_witnesses(FILE *to, const wm_verdict *verdict, const wm_operation *history,
                        const uint32_t *lines)
{
    for (size_t i = 0; i < verdict->witness_count; i++) {
        const wm_operation *op = &history[verdict->witnesses[i]];
        fputs("  ", to);
        if (lines)
            fprintf(to, "line %" PRIu32 ": ", lines[verdict->witnesses[i]]);
        fprintf(to, "thread %" PRIu32 " from %" PRIu64, op->thread, op->call);
        if (op->end == WM_NEVER)
            fputs(", never returning: ", to);
        else
            fprintf(to, " to %" PRIu64 ": ", op->end);
        if (op->kind == WM_OP_ENQUEUE)
            fprintf(to, "enqueue %" PRIu64 "%s\n", op->value,
                    op->result == WM_OK ? "" : " -> FULL");
        else if (op->end == WM_NEVER)
            fputs("dequeue\n", to);
        else if (op->result == WM_OK)
            fprintf(to, "dequeue -> %" PRIu64 "\n", op->value);
        else
            fputs("dequeue -> EMPTY\n", to);
    }
}

bool wm_write_history(const char *path, const wm_operation *history, size_t count)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    for (const wm_operation *op = history; op < history + count; op++) {
        bool done = op->result == WM_OK, enqueue = op->kind == WM_OP_ENQUEUE;
        if (op->kind == WM_OP_CLOSE || !(done || op->result == (enqueue ? WM_FULL : WM_EMPTY)))
            continue;
        /* The format has no way to say that 0 came out, so another value never stored stands in. */
        uint64_t delivered = op->value ? op->value : UINT64_MAX;
        fprintf(file,
                "{\"proc\":%" PRIu32 ",\"op\":%d,\"arg\":%" PRIu64 ",\"ret\":%" PRIu64
                ",\"call\":%" PRIu64 ",\"end\":%" PRIu64 "}\n",
                op->thread, op->kind, enqueue ? op->value : 0,
                enqueue || !done ? (uint64_t)done : delivered, op->call, op->end);
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
