/* One operation on one value. Kernels write these, and the checker reads them. */
#ifndef WM_OPERATION_H
#define WM_OPERATION_H

#include <stdint.h>

#include "templates/abi/results.h"

typedef enum { WM_OP_ENQUEUE, WM_OP_DEQUEUE, WM_OP_CLOSE } wm_operation_kind;

/* A precedes B only if A's end is less than B's call. */
typedef struct {
    uint64_t value, call, end;
    uint32_t thread;
    uint8_t kind;   /* wm_operation_kind */
    uint8_t result; /* wm_result */
    uint8_t api;    /* wm_queue_api */
    uint8_t flags;  /* for whoever records it */
} wm_operation;

#endif
