#include "runners/user_kernel/races/image.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runners/common/point.h"

wr_image wr_the_image;
static const char *file;

void wr_load_image(const char *path, void *module)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "wm_module") : NULL;
    Dl_info found;
    if (!symbol || !dladdr(symbol, &found))
        wm_skip("cpu cannot link it: %s", dlerror());
    int descriptor = open(path, O_RDONLY);
    file =
        mmap(NULL, (size_t)lseek(descriptor, 0, SEEK_END), PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (file == MAP_FAILED)
        wm_crash("cannot read %s", path);
    close(descriptor);

    wr_image image = {.path = path, .start = found.dli_fbase};
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Phdr) *segments = (const void *)(file + header->e_phoff);
    for (const ElfW(Phdr) *at = segments; at < segments + header->e_phnum; at++) {
        if (at->p_type != PT_LOAD)
            continue;
        if (at->p_flags & PF_W && !image.data)
            image.data = image.start + at->p_vaddr / 16 * 16;
        image.end = image.start + at->p_vaddr + at->p_memsz;
    }
    wr_the_image = image;
    void (*describe)(void *);
    memcpy(&describe, &symbol, sizeof describe);
    describe(module);
}

/* The last identifier of a mangled name is the variable's own. */
static void demangle(char *name, size_t room, const char *symbol)
{
    snprintf(name, room, "%s", symbol);
    for (const char *at = strncmp(symbol, "_Z", 2) ? "" : symbol; *at;) {
        char *start;
        size_t length = strtoul(at, &start, 10);
        if (length == 0 || length > strlen(start)) {
            at++;
            continue;
        }
        snprintf(name, room, "%.*s", (int)length, start);
        at = start + length;
    }
}

bool wr_variable_at(const void *address, char *name, size_t room, size_t *offset)
{
    const ElfW(Ehdr) *header = (const void *)file;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        const ElfW(Sym) *symbols = (const void *)(file + table->sh_offset);
        size_t count = table->sh_type == SHT_SYMTAB ? table->sh_size / sizeof *symbols : 0;
        for (const ElfW(Sym) *symbol = symbols; symbol < symbols + count; symbol++) {
            *offset = (size_t)((const char *)address - wr_the_image.start) - symbol->st_value;
            if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT && *offset < symbol->st_size) {
                demangle(name, room, file + sections[table->sh_link].sh_offset + symbol->st_name);
                return true;
            }
        }
    }
    return false;
}

bool wr_is_users_file(const char *path)
{
    static const char *const OTHERS[] = {"templates/platform/", "templates/user_kernel/",
                                         "templates/abi/",      "/include/c++/",
                                         "/usr/include/",       "the matrix's "};
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++)
        if (strstr(path, OTHERS[i]))
            return false;
    return path[0] != '?';
}

void wr_name_lines(char *text, size_t room, const uint32_t *offsets, unsigned count)
{
    char command[512] = "addr2line -i -e \"$WR_IMAGE\" 2>/dev/null </dev/null", line[4096];
    for (unsigned i = 0; i < count; i++)
        snprintf(command + strlen(command), sizeof command - strlen(command), " %x",
                 offsets[i] - 1);
    setenv("WR_IMAGE", wr_the_image.path, 1);
    snprintf(text, room, "offset %#x of %s", offsets[0], wr_the_image.path);
    FILE *frames = popen(command, "r");
    for (unsigned named = 0; frames && fgets(line, sizeof line, frames);) {
        char *colon = strrchr(line, ':'), *slash = strrchr(line, '/');
        if (named == 2 || !colon || !wr_is_users_file(line))
            continue;
        colon[1 + strspn(colon + 1, "0123456789")] = '\0';
        size_t used = named ? strlen(text) : 0;
        snprintf(text + used, room - used, named++ ? " (called from %s)" : "%s",
                 slash ? slash + 1 : line);
    }
    if (frames)
        pclose(frames);
}
