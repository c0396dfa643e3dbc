#include "runners/user_kernel/peers.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/streaming/host_work.h"
#include "runners/user_kernel/compare.h"
#include "runners/user_kernel/files.h"

enum { MAX_RESULTS = 8, KEY_DIGITS = 16, NAME_LENGTH = 2 * KEY_DIGITS + 1 };

static void close_folder(void *folder)
{
    closedir(folder);
}

/* On NFS only a file that is open for writing can be locked against other hosts. */
static int take_lock(DIR *folder, const char *path)
{
    int lock = openat(dirfd(folder), ".lock", O_RDWR | O_CREAT, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        wm_crash("cannot lock %s: %s", path, strerror(errno));
    return lock;
}

static uint64_t key_of(const char *outputs, size_t bytes)
{
    uint64_t key = 0;
    for (size_t i = 0; i < bytes / sizeof key; i++)
        key = wm_noise(key ^ ((const uint64_t *)outputs)[i]);
    return key;
}

static bool is_result_of(const char *file, const char *peers)
{
    return strncmp(file, peers, KEY_DIGITS) == 0 && strlen(file) == NAME_LENGTH + strlen(".bin");
}

/* Makes room for one more, by deleting the result that a point last agreed with longest ago. */
static void make_room(DIR *folder, const char *peers)
{
    char oldest[sizeof(struct dirent)] = "";
    double oldest_time = 0;
    unsigned count = 0;
    struct stat status;
    rewinddir(folder);
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (!is_result_of(entry->d_name, peers) ||
            fstatat(dirfd(folder), entry->d_name, &status, 0))
            continue;
        double time = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        if (count++ == 0 || time < oldest_time) {
            oldest_time = time;
            snprintf(oldest, sizeof oldest, "%s", entry->d_name);
        }
    }
    if (count >= MAX_RESULTS)
        unlinkat(dirfd(folder), oldest, 0);
}

/* Results are named PEERS-KEY, by the key of what is computed and by one of their content. */
const char *wk_join_peers(const wk_problem *problem)
{
    const char *peers = wm_text("k.peers"), *path = wm_text("k.outputs"), *joined = NULL;
    size_t bytes = problem->arguments.checked_bytes;
    char name[NAME_LENGTH + 1];
    wk_difference difference;
    mkdir(path, 0777);
    DIR *folder = opendir(path);
    if (!folder)
        wm_crash("cannot read %s", path);
    wm_defer(close_folder, folder);
    /* Keeps two devices from each adding a result, where one would have agreed with the other. */
    int lock = take_lock(folder, path);
    for (struct dirent *entry; !joined && (entry = readdir(folder));) {
        if (!is_result_of(entry->d_name, peers))
            continue;
        snprintf(name, sizeof name, "%.*s", NAME_LENGTH, entry->d_name);
        const char *kept = wk_kept_outputs(path, name, bytes);
        if (kept && wk_outputs_agree(&problem->arguments, problem->found, kept, &difference)) {
            joined = kept;
            utimensat(dirfd(folder), entry->d_name, NULL, 0);
        }
    }
    if (!joined) {
        make_room(folder, peers);
        snprintf(name, sizeof name, "%.16s-%016llx", peers,
                 (unsigned long long)key_of(problem->found, bytes));
        if (wk_keep_outputs(path, name, problem->found, bytes))
            joined = wk_kept_outputs(path, name, bytes);
    }
    close(lock);
    if (!joined)
        wm_crash("cannot write to %s; is the disk full?", path);
    wm_report("output", "%s", name);
    return joined;
}
