#include "runners/user_kernel/problem/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runners/common/point.h"

enum { ALIGNMENT = 256 };

static uint64_t aligned(uint64_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

wk_outputs wk_layout_of(const wk_operands *operands)
{
    wk_outputs layout = {.bytes = aligned(sizeof layout)};
    for (unsigned i = 0; i < operands->result_count; i++) {
        layout.counts[i] = operands->results[i]->count;
        layout.offsets[i] = layout.bytes;
        layout.bytes += aligned(operands->results[i]->bytes);
    }
    return layout;
}

void *wk_new_pages(size_t bytes)
{
    void *pages =
        mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    madvise(pages, bytes, MADV_HUGEPAGE); /* or faults take longer than filling them */
    return pages;
}

void wk_free_pages(void *pages, size_t bytes)
{
    munmap(pages, bytes ? bytes : 1);
}

wk_outputs *wk_outputs_new(const wk_operands *operands)
{
    wk_outputs layout = wk_layout_of(operands);
    wk_outputs *outputs = wk_new_pages(layout.bytes);
    *outputs = layout;
    return outputs;
}

wk_outputs *wk_outputs_read(const char *path)
{
    struct stat status;
    int file = open(path, O_RDONLY);
    if (file < 0)
        return NULL;
    size_t bytes = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    wk_outputs *outputs = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    if (outputs == MAP_FAILED)
        return NULL;
    if (bytes >= sizeof *outputs && outputs->bytes == bytes)
        return outputs;
    munmap(outputs, bytes);
    return NULL;
}

void wk_outputs_free(wk_outputs *outputs)
{
    if (outputs)
        munmap(outputs, outputs->bytes);
}

void *wk_read_file(const char *path, size_t *bytes)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    *bytes = file && fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    void *content = wm_host_alloc(*bytes);
    if (*bytes == 0 || fread(content, 1, *bytes, file) != *bytes)
        wm_blame_host("cannot read %s", path);
    fclose(file);
    return content;
}

bool wk_write_file(const char *path, const void *content, size_t bytes)
{
    char partial[PATH_MAX + HOST_NAME_MAX + 64], host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    snprintf(partial, sizeof partial, "%s.part-wavemill-%s-%ld", path, host, (long)getpid());
    FILE *file = fopen(partial, "wb");
    if (!file)
        return false;
    bool written = fwrite(content, 1, bytes, file) == bytes;
    if (fclose(file) == 0 && written && rename(partial, path) == 0)
        return true;
    int cause = errno;
    remove(partial);
    errno = cause;
    return false;
}
