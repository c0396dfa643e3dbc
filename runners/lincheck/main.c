/* lincheck NAME [CAPACITY] < FILE. Exits with 0 for `linearizable`, 1 for `violation`, 2 for no verdict. */
#include <inttypes.h>
#include <stdlib.h>

#include "runners/lincheck/read.h"

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: lincheck NAME [CAPACITY] < FILE\n", stderr);
        return 2;
    }
    wm_history_file file = wm_read_history(stdin, argv[1]);
    uint64_t capacity = argc == 3 ? strtoull(argv[2], NULL, 10) : 0;
    wm_verdict verdict = wm_check_history(file.ops, file.count, capacity);
    int status = 0;
    if (verdict.finding == WM_LINEARIZABLE) {
        printf("linearizable: %zu operations", file.count);
        if (file.pending)
            printf(", of which %zu never returned", file.pending);
        putchar('\n');
    } else if (verdict.finding == WM_VALUE_REUSED) {
        fprintf(stderr,
                "%s:%" PRIu32 ": %s, here and on line %" PRIu32 "; values must be distinct\n",
                argv[1], file.lines[verdict.witnesses[1]], verdict.summary,
                file.lines[verdict.witnesses[0]]);
        status = 2;
    } else {
        printf("violation: %s\n", verdict.summary);
        wm_print_witnesses(stdout, &verdict, file.ops, file.lines);
        status = 1;
    }
    free(file.ops);
    free(file.lines);
    return status;
}
