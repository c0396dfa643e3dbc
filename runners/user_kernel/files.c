#include "runners/user_kernel/files.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runners/common/point.h"

typedef struct {
    void *start;
    size_t bytes;
} mapping;

static void unmap(void *mapped)
{
    munmap(((mapping *)mapped)->start, ((mapping *)mapped)->bytes);
}

const char *wk_map(const char *path, size_t *bytes)
{
    struct stat status;
    mapping *mapped = wm_host_alloc(sizeof *mapped);
    int file = open(path, O_RDONLY);
    if (file < 0)
        return NULL;
    *bytes = mapped->bytes = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    mapped->start = mmap(NULL, mapped->bytes, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (mapped->start == MAP_FAILED)
        return NULL;
    wm_defer(unmap, mapped);
    return mapped->start;
}

const char *wk_kept_outputs(const char *folder, const char *name, size_t bytes)
{
    char path[PATH_MAX];
    size_t found = 0;
    snprintf(path, sizeof path, "%s/%s.bin", folder, name);
    const char *outputs = wk_map(path, &found);
    return found == bytes ? outputs : NULL;
}

bool wk_keep_outputs(const char *folder, const char *name, const char *outputs, size_t bytes)
{
    char path[PATH_MAX], partial[PATH_MAX + 32];
    mkdir(folder, 0777);
    snprintf(path, sizeof path, "%s/%s.bin", folder, name);
    snprintf(partial, sizeof partial, "%s.part-wavemill-%ld", path, (long)getpid());
    FILE *file = fopen(partial, "wbx");
    if (!file)
        return false;
    bool written = fwrite(outputs, 1, bytes, file) == bytes;
    if (fclose(file) == 0 && written && rename(partial, path) == 0)
        return true;
    remove(partial);
    return false;
}
