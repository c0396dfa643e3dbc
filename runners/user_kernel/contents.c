#include "runners/user_kernel/contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runners/common/point.h"
#include "runners/user_kernel/loaded.h"
#include "runners/user_kernel/mirrors.h"
#include "runners/user_kernel/tools.h"

enum { KEY_ROOM = 32, SHARE_OF_MEMORY = 16 };

typedef struct content {
    struct content *next;
    char key[KEY_ROOM];
    wk_set set;
    size_t bytes;
    char *items;        /* NULL until the host needs them */
    wk_make_args order; /* with a count of 0 if the device cannot make them */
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
        wk_drop_mirrors_in(kept, sizeof *kept);
        if (kept->items) {
            wk_drop_mirrors_in(kept->items, kept->bytes);
            wk_free_pages(kept->items, kept->bytes);
        }
        free(kept);
    }
    kept_bytes = 0;
    snprintf(kept_for, sizeof kept_for, "%s", wm_text("data"));
}

/* NULL for a variant that is not kept. */
static content *entry_for(const wk_operand *operand, wk_variant variant)
{
    if (!wm_is("data", kept_for))
        forget_all();
    variant = wk_variant_for(operand, variant);
    if (variant.round > 0)
        return NULL;
    for (content *found = kept; found; found = found->next)
        if (found->set == variant.set && strcmp(found->key, operand->content_key) == 0)
            return found;
    content *made = malloc(sizeof *made);
    if (!made)
        wm_crash("the host is out of memory");
    *made = (content){kept, .set = variant.set, .bytes = operand->bytes,
                      .order.item_bytes = operand->type.bytes};
    snprintf(made->key, sizeof made->key, "%s", operand->content_key);
    if (operand->type.bytes >= sizeof(float) && wk_recipe_of(operand, variant, &made->order.recipe))
        made->order.count = operand->count;
    return kept = made;
}

static bool has_room_for(const content *entry)
{
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return entry->items || entry->set == WK_NOISE ||
           kept_bytes + entry->bytes < memory / SHARE_OF_MEMORY;
}

const char *wk_content(const wk_operands *operands, const wk_operand *operand, wk_variant variant)
{
    static room passing;
    content *entry = entry_for(operand, variant);
    if (!entry || !has_room_for(entry)) {
        wk_fill(operands, operand, variant, at_least(&passing, operand->bytes));
        return passing.memory;
    }
    if (!entry->items) {
        wk_fill(operands, operand, variant, entry->items = wk_new_pages(entry->bytes));
        kept_bytes += entry->bytes;
    }
    return entry->items;
}

static void make_items(void *on_device, const void *order, size_t bytes)
{
    wk_make_args args = *(const wk_make_args *)order;
    (void)bytes;
    args.items = on_device;
    wk_make_on_device(args);
}

const char *wk_content_on_device(const wk_operands *operands, const wk_operand *operand,
                                 wk_variant variant)
{
    const content *entry = wk_has_tools() ? entry_for(operand, variant) : NULL;
    if (entry && entry->order.count)
        return wk_mirror_made_by(make_items, &entry->order, entry->bytes);
    return entry && has_room_for(entry)
               ? wk_mirror_of(wk_content(operands, operand, variant), entry->bytes)
               : NULL;
}

void wk_put_content(char *buffer, const wk_operands *operands, const wk_operand *operand,
                    wk_variant variant)
{
    const char *mirror = wk_content_on_device(operands, operand, variant);
    if (mirror)
        wm_device_copy(buffer, mirror, operand->bytes);
    else
        wm_upload(buffer, wk_content(operands, operand, variant), operand->bytes);
}
