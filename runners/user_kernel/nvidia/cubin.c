/* A cubin is an ELF file, in which a pointer's first value is a relocation that names its target. */
#include "runners/user_kernel/nvidia/cubin.h"

#include <elf.h>
#include <string.h>

const char *wk_symbol_behind(const void *image, const char *pointer)
{
    const char *bytes = image;
    const Elf64_Ehdr *header = image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
    for (const Elf64_Shdr *list = sections; list < sections + header->e_shnum; list++) {
        if (list->sh_type != SHT_RELA && list->sh_type != SHT_REL)
            continue;
        const Elf64_Shdr *table = &sections[list->sh_link];
        const Elf64_Sym *symbols = (const Elf64_Sym *)(bytes + table->sh_offset);
        const char *names = bytes + sections[table->sh_link].sh_offset;
        for (const Elf64_Sym *symbol = symbols; symbol < symbols + table->sh_size / sizeof *symbols;
             symbol++) {
            if (symbol->st_shndx != list->sh_info || strcmp(names + symbol->st_name, pointer) != 0)
                continue;
            for (size_t at = 0; at < list->sh_size; at += list->sh_entsize) {
                const Elf64_Rel *entry = (const Elf64_Rel *)(bytes + list->sh_offset + at);
                if (entry->r_offset == symbol->st_value)
                    return names + symbols[ELF64_R_SYM(entry->r_info)].st_name;
            }
        }
    }
    return NULL;
}
