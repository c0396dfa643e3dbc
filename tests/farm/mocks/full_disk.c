/* Preloaded, it fills the disk after a process has written two rows: the rest go to /dev/full. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

FILE *fopen64(const char *path, const char *mode)
{
    static int rows;
    FILE *(*next)(const char *, const char *);
    void *symbol = dlsym(RTLD_NEXT, "fopen64");
    memcpy(&next, &symbol, sizeof next);
    rows += mode[0] == 'w' && strstr(path, ".row.part");
    return next(mode[0] == 'w' && rows > 2 ? "/dev/full" : path, mode);
}
