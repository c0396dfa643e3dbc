/* The host's side of one call: cutting it into launches, and getting the counts zeroed. */
#ifndef WH_CALL_H
#define WH_CALL_H

#include <time.h>

#include "templates/histogram/library/arguments.h"
#include "templates/histogram/library/finder.h"
#include "templates/histogram/library/result.h"
#include "templates/platform/stream.h"

/* Kernels number samples in 32 bits, and blocks count in 32. */
#ifndef WH_LAUNCH_PIXELS
#define WH_LAUNCH_PIXELS (((size_t)1 << 31) / WH_CHANNELS)
#endif

enum {
    WH_UNIT_THREADS = 1024,
    /* More words than this take one block too long to zero. */
    WH_BLOCK_ZEROES = 65536,
    /* Scratch memory is rounded up to this alignment, and starts with this many bytes of flags. */
    WH_SCRATCH_HEAD = 256,
};

typedef struct {
    const wh_request *request;
    wm_stream stream;
    wm_limits limits;
    char *scratch;
    size_t scratch_bytes;
    bool zeroed; /* by the caller, or by an earlier launch */
    /* The present launch's rectangle of pixels. */
    size_t row, column;
    uint32_t rows, width;
} wh_calling;

typedef int wh_launcher(wh_calling *call);

static inline size_t wh_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t wh_max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t wh_divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

/* The shared memory that a block can use after its notes. */
static inline size_t wh_room(const wm_limits *limits)
{
    return (limits->shared_bytes - sizeof(wh_notes)) / 16 * 16;
}

/* As many blocks as keep the device busy, if they take this much shared memory each. */
static inline size_t wh_resident(const wm_limits *limits, size_t shared_bytes)
{
    size_t each =
        wh_min_size(WH_UNIT_THREADS / WH_BLOCK_SIZE, limits->shared_bytes / (shared_bytes + 1024));
    return limits->compute_units * (each > 0 ? each : 1);
}

static inline const char *wh_corner(const wh_calling *call, const void *first, size_t pitch,
                                    size_t pixel_bytes)
{
    return first ? (const char *)first + call->row * pitch + call->column * pixel_bytes : NULL;
}

/* Scratch memory may hold anything, old tickets included, so the sequence starts from the time and
 * from an address that differs between the files of a program. */
static inline uint64_t wh_new_ticket(void)
{
    static uint64_t issued;
    struct timespec now = {0, 0};
    timespec_get(&now, TIME_UTC);
    uint64_t ns = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    uint64_t number = __atomic_add_fetch(&issued, 1, __ATOMIC_RELAXED);
    return ns * 0x9E3779B97F4A7C15u + number * 0xBF58476D1CE4E5B9u +
           (uintptr_t)&issued * 0x94D049BB133111EBu;
}

static inline size_t wh_result_words(const wh_request *request)
{
    return (wh_result_size(request) + request->notes_largest) *
           (request->count_type == WH_U32 ? 1 : 2);
}

/* A graph would replay the same ticket, so it gets no gate. */
static inline bool wh_has_gate(const wh_calling *call)
{
    return call->scratch && !wm_stream_is_captured(call->stream);
}

/* Describes the counts to a kernel. It has the kernel zero them if that `can`, and else queues it. */
static inline int wh_open_result(wh_calling *call, size_t blocks, bool can, wh_result *result)
{
    const wh_request *request = call->request;
    size_t words = call->zeroed ? 0 : wh_result_words(request);
    result->counts = request->counts;
    result->notes_largest = request->notes_largest;
    result->type = request->count_type;
    result->size = (uint32_t)wh_result_size(request);
    call->zeroed = true;
    if (words == 0)
        return 0;
    if (!can || words > WH_BLOCK_ZEROES || (blocks > 1 && !wh_has_gate(call)))
        return wm_stream_zero(call->stream, request->counts, 4 * words);
    result->zero_words = (uint32_t)words;
    if (blocks > 1) {
        result->gate = (wh_gate *)call->scratch;
        result->ticket = wh_new_ticket();
    }
    return 0;
}

static inline int wh_start(const wh_calling *call, wm_kernel kernel, size_t blocks,
                           size_t counter_bytes, const void *args)
{
    wm_grid grid = {(unsigned)blocks, WH_BLOCK_SIZE, sizeof(wh_notes) + counter_bytes, true};
    return wm_stream_launch(call->stream, &call->limits, kernel, grid, args);
}

/* Not inlined, so that its arithmetic stays where the host's mode is IEEE's. */
static __attribute__((noinline, unused)) int wh_launch_all(const wh_request *request,
                                                           wm_stream stream, wh_launcher *launch)
{
    if (wh_find_problem(request))
        return WM_INVALID_VALUE;
    wh_calling call = {request, stream, {0, 0}, NULL, 0, request->add, 0, 0, 0, 0};
    size_t padding = (0 - (uintptr_t)request->scratch) % WH_SCRATCH_HEAD;
    if (request->scratch_bytes >= padding + WH_SCRATCH_HEAD) {
        call.scratch = (char *)request->scratch + padding;
        call.scratch_bytes = request->scratch_bytes - padding;
    }
    size_t width = wh_has_rows(request) ? request->row_length : request->count;
    size_t rows = wh_has_rows(request) ? request->count / width : 1;
    size_t rows_at_once = width > 0 && width < WH_LAUNCH_PIXELS ? WH_LAUNCH_PIXELS / width : 1;
    int error = wm_stream_limits(stream, &call.limits);
    for (; !error && call.row < rows; call.row += rows_at_once) {
        call.rows = (uint32_t)wh_min_size(rows - call.row, rows_at_once);
        call.column = 0;
        do {
            call.width = (uint32_t)wh_min_size(width - call.column, WH_LAUNCH_PIXELS);
            error = launch(&call);
            call.column += call.width;
        } while (!error && call.column < width);
    }
    return error;
}

static inline int wh_run_request(const wh_request *request, wm_stream stream, wh_launcher *launch)
{
    wm_float_mode mode;
    wm_enter_ieee_mode(&mode);
    int error = wh_launch_all(request, stream, launch);
    wm_leave_ieee_mode(&mode);
    return error;
}

#endif
