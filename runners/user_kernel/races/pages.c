#include "runners/user_kernel/races/pages.h"

#include <sys/mman.h>

#include "runners/common/point.h"

static void *map(size_t bytes, int sharing)
{
    void *pages = mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE,
                       sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        wm_crash("the host refuses the checker %zu MiB of address space", bytes >> 20);
    return pages;
}

void *wr_pages(size_t bytes)
{
    return map(bytes, MAP_PRIVATE);
}

void *wr_lasting_pages(size_t bytes)
{
    return map(bytes, MAP_SHARED);
}
