#include "runners/cpu/words.h"

#include <stdlib.h>
#include <string.h>

#include "runners/cpu/allocated.h"

enum { FIRST_BUCKETS = 1024 };

static wm_word **buckets;
static size_t bucket_count, word_count;

/* Makes room for one more item. An array's room is the next power of two. */
static void *with_room(void *array, uint32_t count, size_t size)
{
    return count & (count - 1) ? array
                               : wm_allocated(reallocarray(array, count ? 2 * count : 1, size));
}

static wm_word **bucket_of(const void *address)
{
    return &buckets[((uintptr_t)address * 0x9E3779B97F4A7C15u >> 32) % bucket_count];
}

static void enter(wm_word *word)
{
    word->next = *bucket_of(word->address);
    *bucket_of(word->address) = word;
}

/* The visit may move or free its word. */
static void visit_and_free(wm_word **table, size_t count, void (*visit)(wm_word *))
{
    for (size_t i = 0; i < count; i++) {
        for (wm_word *word = table[i], *next; word; word = next) {
            next = word->next;
            visit(word);
        }
    }
    free(table);
}

static void grow(void)
{
    wm_word **old = buckets;
    size_t count = bucket_count;
    bucket_count = count ? 4 * count : FIRST_BUCKETS;
    buckets = wm_allocated(calloc(bucket_count, sizeof(wm_word *)));
    visit_and_free(old, count, enter);
}

wm_word *wm_word_find(const void *address, size_t size)
{
    if (word_count == bucket_count)
        grow();
    wm_word *word = *bucket_of(address);
    while (word && (word->address != address || word->size != size))
        word = word->next;
    if (word)
        return word;
    word_count++;
    word = wm_allocated(calloc(1, sizeof *word));
    word->address = (void *)address;
    word->size = size;
    enter(word);
    return word;
}

static void free_value(wm_value *value)
{
    wm_clock_set(&value->released, NULL);
    free(value->users);
}

static void free_word(wm_word *word)
{
    for (unsigned i = 0; i < word->count; i++)
        free_value(&word->values[i]);
    for (uint32_t i = 0; i < word->release_count; i++)
        wm_clock_set(&word->releases[i].clock, NULL);
    free(word->releases);
    free(word);
}

void wm_words_clear(void)
{
    visit_and_free(buckets, bucket_count, free_word);
    buckets = NULL;
    bucket_count = word_count = 0;
}

wm_value *wm_word_insert(wm_word *word, unsigned place)
{
    wm_value *added = &word->values[place];
    memmove(added + 1, added, (word->count++ - place) * sizeof *added);
    *added = (wm_value){0};
    memcpy(added->bytes, word->address, word->size);
    return added;
}

void wm_word_trim(wm_word *word)
{
    if (word->count <= WM_VALUES_KEPT)
        return;
    free_value(word->values);
    memmove(word->values, word->values + 1, --word->count * sizeof *word->values);
}

wm_clock **wm_word_release_by(wm_word *word, uint32_t thread, bool releases)
{
    for (uint32_t i = 0; i < word->release_count; i++)
        if (word->releases[i].thread == thread)
            return &word->releases[i].clock;
    if (!releases)
        return NULL;
    word->releases = with_room(word->releases, word->release_count, sizeof *word->releases);
    word->releases[word->release_count].thread = thread;
    word->releases[word->release_count].clock = NULL;
    return &word->releases[word->release_count++].clock;
}

void wm_value_add_user(wm_value *value, wm_stretch user)
{
    value->users = with_room(value->users, value->user_count, sizeof user);
    value->users[value->user_count++] = user;
}
