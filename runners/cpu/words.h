/* The last few values of each word that a launch on weak memory has touched. */
#ifndef WM_WORDS_H
#define WM_WORDS_H

#include <stdbool.h>
#include <stddef.h>

#include "runners/cpu/clocks.h"

enum { WM_VALUES_KEPT = 6 };

/* A stretch of one thread's run, between two of its releases. */
typedef struct {
    uint32_t thread, epoch;
} wm_stretch;

typedef struct {
    unsigned char bytes[16];
    uint32_t writer;
    uint32_t settled_at; /* see weak.c */
    bool is_store;       /* and not an update, which nothing may part from the value that it read */
    wm_clock *released;  /* what an acquire of it brings */
    wm_stretch *users;   /* that wrote or read it, without already knowing of it */
    uint32_t user_count;
} wm_value;

typedef struct wm_word {
    void *address;
    size_t size; /* 0 for plain data */
    unsigned count;
    wm_value values[WM_VALUES_KEPT + 1]; /* oldest first; one is spare */
    struct {
        uint32_t thread;
        wm_clock *clock;
    } * releases;
    uint32_t release_count;
    struct wm_word *next;
} wm_word;

/* A word that is new has no values. */
wm_word *wm_word_find(const void *address, size_t size);
/* Forgets all words. */
void wm_words_clear(void);

/* Puts what the real memory holds at that place among the values, with its other fields zero.
 * Pointers to earlier values last until wm_word_trim(), which must follow. */
wm_value *wm_word_insert(wm_word *word, unsigned place);
void wm_word_trim(wm_word *word);
/* The holder of the clock of the thread's last release on the word. If it has made none, that is
 * NULL, unless it `releases` now. */
wm_clock **wm_word_release_by(wm_word *word, uint32_t thread, bool releases);

void wm_value_add_user(wm_value *value, wm_stretch user);

#endif
