#include "runners/user_kernel/contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/user_kernel/loaded.h"

enum { KEY_ROOM = 32, SHARE_OF_MEMORY = 16 };

typedef struct content {
    struct content *next;
    char key[KEY_ROOM];
    wk_set set;
    char *items;
} content;

typedef struct {
    char *memory;
    size_t bytes;
} room;

static content *kept;
static size_t kept_bytes;
static char kept_for[KEY_ROOM];

static char *allocate(size_t bytes)
{
    char *memory = wk_transfer_alloc(bytes ? bytes : 1);
    if (!memory)
        wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    return memory;
}

static char *at_least(room *own, size_t bytes)
{
    if (!own->memory || own->bytes < bytes) {
        if (own->memory)
            wk_transfer_free(own->memory);
        *own = (room){allocate(bytes), bytes};
    }
    return own->memory;
}

char *wk_room(size_t bytes)
{
    static room own;
    return at_least(&own, bytes);
}

wk_outputs *wk_room_for_found(const wk_operands *operands)
{
    static room own;
    wk_outputs layout = wk_layout_of(operands);
    wk_outputs *outputs = (wk_outputs *)at_least(&own, layout.bytes);
    *outputs = layout;
    return outputs;
}

static void forget_all(void)
{
    for (content *next; kept; kept = next) {
        next = kept->next;
        wk_transfer_free(kept->items);
        free(kept);
    }
    kept_bytes = 0;
    snprintf(kept_for, sizeof kept_for, "%s", wm_text("data"));
}

const char *wk_content(const wk_operands *operands, const wk_operand *operand, wk_variant variant)
{
    static room passing;
    if (!wm_is("data", kept_for))
        forget_all();
    variant = wk_variant_for(operand, variant);
    for (content *found = kept; found && variant.round == 0; found = found->next)
        if (found->set == variant.set && strcmp(found->key, operand->content_key) == 0)
            return found->items;
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bool fits = variant.set == WK_NOISE || kept_bytes + operand->bytes < memory / SHARE_OF_MEMORY;
    content *made = variant.round == 0 && fits ? calloc(1, sizeof *made) : NULL;
    char *items = made ? allocate(operand->bytes) : at_least(&passing, operand->bytes);
    wk_fill(operands, operand, variant, items);
    if (made) {
        *made = (content){kept, .set = variant.set, .items = items};
        snprintf(made->key, sizeof made->key, "%s", operand->content_key);
        kept = made;
        kept_bytes += operand->bytes;
    }
    return items;
}
