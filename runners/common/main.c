/* The entry of every family's runner.
 *
 *     runner module=build/modules/x.so threads=512 ...   runs one point
 *     runner < points                                    runs one a line, words split by tabs, up to an empty line
 *
 * Besides its axes a point takes device= (default 0) and timeout_s= (default 60, or 0 for none).
 * Many points share a process because opening a GPU takes longer than most measurements. With prepare=1, a
 * point's module is not built yet: the runner only does what it can without, and its row says nothing. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/common/telemetry.h"

static char timeout_row[128];
static size_t timeout_row_length;

static void on_timeout(int signal_number)
{
    (void)signal_number;
    _exit(write(STDOUT_FILENO, timeout_row, timeout_row_length) < 0 ? 2 : 1);
}

void wm_stop_watchdog(void)
{
    alarm(0);
}

void wm_restart_watchdog(void)
{
    unsigned seconds = (unsigned)wm_number_or("timeout_s", 60);
    timeout_row_length =
        (size_t)snprintf(timeout_row, sizeof timeout_row,
                         "\n@reason=no result after %u s\n@status=timeout\n@end\n", seconds);
    signal(SIGALRM, on_timeout);
    alarm(seconds);
}

/* Modules stay loaded: GPU runtimes do not reliably forget an unloaded one's kernels. */
void wm_load_module_at(const char *path, void *module)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "wm_module") : NULL;
    if (!symbol)
        wm_crash("cannot load the kernels: %s", dlerror());
    void (*describe)(void *);
    memcpy(&describe, &symbol, sizeof describe);
    describe(module);
}

void wm_load_module(void *module)
{
    wm_load_module_at(wm_text("module"), module);
}

static void prepare_point(void)
{
    wm_restart_watchdog();
    if (wm_prepare_host)
        wm_prepare_host();
    wm_device_open((unsigned)wm_number_or("device", 0));
    wm_device_wait();
    wm_telemetry_open();
    if (wm_prepare_device)
        wm_prepare_device();
    wm_stop_watchdog();
}

static void run_point(void)
{
    if (wm_has("prepare")) {
        prepare_point();
        return;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    wm_report("started_at", "%lld.%06ld", (long long)now.tv_sec, now.tv_nsec / 1000);
    wm_restart_watchdog();
    wm_device_open((unsigned)wm_number_or("device", 0));
    wm_telemetry_start();
    if (wm_forget_launches)
        wm_forget_launches();
    if (wm_take_host_bound)
        wm_take_host_bound();
    wm_run_point();
    wm_device_wait();
    if (wm_take_host_bound && wm_take_host_bound())
        wm_report("is_host_bound", "1");
    wm_telemetry_report();
    if (wm_report_timed_kernel)
        wm_report_timed_kernel();
    wm_stop_watchdog();
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        wm_with_point(argv + 1, (size_t)argc - 1, run_point);
        return 0;
    }
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) > 1;) {
        char **words = malloc((size_t)length * sizeof *words);
        if (!words)
            wm_crash("the host is out of memory");
        char *rest = NULL;
        size_t count = 0;
        for (char *word = strtok_r(line, "\t\n", &rest); word; word = strtok_r(NULL, "\t\n", &rest))
            words[count++] = word;
        wm_with_point(words, count, run_point);
        free(words);
    }
    free(line);
    return 0;
}
