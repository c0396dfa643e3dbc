/* history COUNT: prints a linearizable history of about that many operations, in no order, from
 * 1024 threads whose calls overlap widely. Also says how long the checker takes on it in memory. */
#include <stdlib.h>
#include <time.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/history/history.h"

int main(int argc, char **argv)
{
    size_t count = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    wm_operation *ops = wm_host_alloc(count * sizeof *ops);
    /* Enqueues and dequeues walk the same sequence of values, each at its own pace. */
    uint64_t random = 1, next_in = 2, next_out = 2, held = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = wm_random(&random), now = 4096 + 2 * i;
        wm_operation op = {
            0, now - (bits >> 1) % 2048, now + (bits >> 12) % 2048, i % 1024, bits & 1, WM_OK, 0,
            0};
        if (op.kind == WM_OP_ENQUEUE) {
            op.value = wm_random(&next_in);
            held++;
        } else if (held > 0) {
            op.value = wm_random(&next_out);
            held--;
        } else {
            op.result = WM_EMPTY;
        }
        size_t place = wm_random(&random) % (i + 1);
        ops[i] = ops[place];
        ops[place] = op;
    }
    clock_t start = clock();
    wm_verdict verdict = wm_check_history(ops, count, 0);
    fprintf(stderr, "checking alone: %.2f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    return verdict.finding == WM_LINEARIZABLE && wm_write_history("/dev/stdout", ops, count) ? 0
                                                                                             : 1;
}
