/* The kernel's shared library, as it is loaded: its extent, its variables and its source lines. */
#ifndef WR_IMAGE_H
#define WR_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path;
    char *start, *data, *end; /* what may be written lies from `data` on */
} wr_image;

extern wr_image wr_the_image;

/* Has the library fill `module`. */
void wr_load_image(const char *path, void *module);

static inline bool wr_is_in_image(const void *address)
{
    return (const char *)address >= wr_the_image.start && (const char *)address < wr_the_image.end;
}

/* Names the variable that holds an address, and gives the address's offset in it. */
bool wr_variable_at(const void *address, char *name, size_t room, size_t *offset);

/* Whether a source file is the user's, and not wavemill's or the system's. */
bool wr_is_users_file(const char *path);
/* Writes the user's innermost line among these return addresses, and the line that called it. */
void wr_name_lines(char *text, size_t room, const uint32_t *offsets, unsigned count);

#endif
