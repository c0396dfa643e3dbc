#include "runners/queue/placement.h"

#include "runners/common/point.h"

/* An odd multiple of the alignment, so that placements differ in low and in high address bits. */
static const size_t STRIDE = (size_t)9 * WM_DEVICE_ALIGNMENT;
static const size_t LARGEST_PIECE = (size_t)32 << 20;

size_t wm_placement_room(void)
{
    return (WM_PLACEMENTS - 1) * STRIDE;
}

/* The two places may overlap, so each piece goes through a buffer, the leading piece first. */
static void copy_to(wm_queue *queue, char *to)
{
    const char *from = queue->memory;
    size_t piece = queue->bytes < LARGEST_PIECE ? queue->bytes : LARGEST_PIECE;
    if (!queue->staging)
        queue->staging = wm_device_alloc(piece);
    for (size_t done = 0; done < queue->bytes; done += piece) {
        size_t bytes = queue->bytes - done < piece ? queue->bytes - done : piece;
        size_t offset = to < from ? done : queue->bytes - done - bytes;
        wm_device_copy(queue->staging, from + offset, bytes);
        wm_device_copy(to + offset, queue->staging, bytes);
    }
    queue->memory = to;
}

/* For a queue that may hold pointers into itself. It ends up as full as it was. */
static void rebuild_at(wm_queue *queue, char *to)
{
    uint64_t held = queue->ledger.enqueued - queue->ledger.dequeued;
    wm_queue_reading before = wm_queue_read(queue);
    wm_queue_check_conservation(queue);
    queue->memory = to;
    wm_device_fill(to, 0, queue->bytes);
    wm_queue_set_up(queue, 0);
    if (!wm_has("stores_nothing"))
        wm_queue_fill(queue, held);
    wm_queue_resume_reading(queue, before);
}

void wm_queue_move(wm_queue *queue)
{
    char *first = (char *)queue->memory + queue->placement * STRIDE;
    queue->placement = (queue->placement + 1) % WM_PLACEMENTS;
    char *to = first - queue->placement * STRIDE;
    if (wm_has("relocatable"))
        copy_to(queue, to);
    else
        rebuild_at(queue, to);
}
