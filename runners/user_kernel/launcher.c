#include "runners/user_kernel/launcher.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/problem/outputs.h"

/* Copies are never unloaded, and what they allocate is never freed, so a process takes only so many. */
enum { MOST_COPIES = 100 };

wk_launcher *wk_launcher_load(const char *path)
{
    static unsigned copies;
    static size_t first_free_bytes;
    size_t bytes;
    const char *image = wk_read_file(path, &bytes);
    /* It stays open, so that no later copy has its name. */
    int copy = memfd_create("launcher", MFD_CLOEXEC);
    if (copy < 0 || write(copy, image, bytes) != (ssize_t)bytes)
        wm_blame_host("cannot copy %s: %s", path, strerror(errno));
    char name[32];
    snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    wk_launcher *launcher = wm_host_alloc(sizeof *launcher);
    wm_load_module_at(name, &launcher->module);
    launcher->makes_streams = memmem(image, bytes, "StreamCreate", strlen("StreamCreate")) != NULL;
    first_free_bytes = copies++ == 0 ? wk_free_bytes() : first_free_bytes;
    if (copies >= MOST_COPIES || wk_free_bytes() < first_free_bytes / 2)
        wm_end_process_after_point();
    return launcher;
}

static void check(const wk_launcher *launcher, int status)
{
    if (status == WK_PAST_A_LIMIT)
        wm_skip("%s", launcher->module.failure);
    if (status != 0)
        wm_crash("%s", launcher->module.failure);
}

void wk_launcher_call(const wk_launcher *launcher, void **arguments)
{
    check(launcher, launcher->module.host(arguments, NULL));
}

void wk_launcher_set_constant(const wk_launcher *launcher, unsigned place, const void *content,
                              size_t bytes)
{
    check(launcher,
          launcher->module.copy_to_constant(launcher->module.constants[place], content, bytes));
}
