/* Preloaded, it fills the disk after a process has written two rows: the rest go to /dev/full. So
 * do the files whose names hold FULL_DISK_AT, if that is set. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FILE *fopen64(const char *path, const char *mode)
{
    static int rows;
    FILE *(*next)(const char *, const char *);
    void *symbol = dlsym(RTLD_NEXT, "fopen64");
    memcpy(&next, &symbol, sizeof next);
    const char *only = getenv("FULL_DISK_AT");
    rows += mode[0] == 'w' && strstr(path, ".row.part");
    return next(mode[0] == 'w' && (only ? strstr(path, only) != NULL : rows > 2) ? "/dev/full"
                                                                                 : path,
                mode);
}

FILE *fopen(const char *path, const char *mode)
{
    return fopen64(path, mode);
}
