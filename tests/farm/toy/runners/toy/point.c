/* Notes each point in toy.log, then sleeps, scores or fails as the point asks. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "runners/common/device.h"
#include "runners/common/point.h"

/* Returns how many lines the log had. */
static long note_point(void)
{
    long lines = 0;
    FILE *log = fopen("toy.log", "a+");
    if (!log)
        return 0;
    for (int c; (c = getc(log)) != EOF;)
        lines += c == '\n';
    fprintf(log, "%s %s %s\n", wm_text("backend"), wm_text("input"), wm_text("n"));
    fclose(log);
    return lines;
}

void wm_run_point(void)
{
    static const double VARYING[] = {30, 20, 10, 40, 50};
    int answer = 0;
    long earlier = note_point();
    wm_load_module(&answer);
    usleep((useconds_t)(1000 * wm_number("ms")));
    wm_report("score", "%.1f", wm_is("fault", "vary") ? VARYING[earlier % 5] : answer + 0.5);
    if (getenv("TOY_HOST_BOUND"))
        wm_report("is_host_bound", "1");
    while (wm_is("fault", "hang"))
        pause();
    if (wm_is("fault", "crash"))
        raise(SIGSEGV);
    if (wm_is("fault", "memory"))
        wm_device_alloc((size_t)1 << 60);
    if (wm_is("fault", "wrong"))
        wm_wrong("asked to be");
    if (wm_is("fault", "skip"))
        wm_skip("asked to be");
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    wm_report("ended_at", "%lld.%06ld", (long long)now.tv_sec, now.tv_nsec / 1000);
}
