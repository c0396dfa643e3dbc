/* The cpu platform outside a runner: the schedulers of runners/cpu/, for one call at a time. */
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "python/native/native.h"
#include "runners/common/point.h"
#include "runners/cpu/lanes.h"
#include "templates/abi/cpu_stream.h"

enum { MOST_WORKERS = 16 };

static wm_device_info device = {.wave_size = 32, .shared_bytes = (size_t)64 * 1024};
static pthread_mutex_t workers_in_use = PTHREAD_MUTEX_INITIALIZER;

/* A worker cannot raise an exception, and fails only if the host has no memory or threads left. */
static _Noreturn void die(const char *format, va_list arguments)
{
    fputs("wavemill: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    abort();
}

void wm_crash(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    die(format, arguments);
}

void wm_hang(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    die(format, arguments);
}

static void launch(wm_kernel kernel, wm_grid grid, const void *args)
{
    wm_cpu_launch work = {.entry = (void (*)(const void *))kernel,
                          .args = args,
                          .grid = grid,
                          .wave_size = device.wave_size,
                          .shape = wm_grid_in_3d(grid)};
    wm_run_on_workers(&work, device.compute_units);
}

static int enter(int index, void **stream, int *before)
{
    static wm_cpu_stream only = {&device, launch};
    cpu_set_t allowed;
    pthread_mutex_lock(&workers_in_use);
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    device.compute_units = (unsigned)(cores < 2 ? 2 : cores < MOST_WORKERS ? cores : MOST_WORKERS);
    *stream = &only;
    *before = index;
    return 0;
}

static void leave(int index, int before)
{
    (void)index;
    (void)before;
    pthread_mutex_unlock(&workers_in_use);
}

static int read_word(void *stream, const uint64_t *word, uint64_t *value)
{
    (void)stream;
    *value = *word;
    return 0;
}

static const char *describe(int error)
{
    (void)error;
    return "invalid argument";
}

wp_platform wp_cpu = {enter, leave, read_word, describe};
