/* A text file, a line and a word at a time, for the graph formats. Every refusal leaves through
 * `refused`, so whatever must then be freed is reachable from the caller of setjmp. */
#ifndef WM_FILE_LINES_H
#define WM_FILE_LINES_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path;
    char *problem;
    size_t problem_room;
    jmp_buf refused;

    int descriptor;
    char *buffer, line_end;
    size_t room, taken, filled;
    bool exhausted;

    size_t number;  /* of the current line, from 1 */
    const char *at; /* its unread part, which starts with no blank */
} wm_lines;

typedef struct {
    const char *text;
    size_t length;
} wm_word;

void wm_lines_open(wm_lines *lines);
void wm_lines_close(wm_lines *lines);
__attribute__((format(printf, 2, 3))) _Noreturn void wm_lines_refuse(wm_lines *lines,
                                                                     const char *format, ...);
/* As realloc, but it refuses the file if memory runs out. */
void *wm_lines_resize(wm_lines *lines, void *array, size_t count, size_t size);

/* These move to the next line, and to the next that has more than a comment. */
bool wm_lines_next(wm_lines *lines);
bool wm_lines_next_filled(wm_lines *lines);
/* A row that starts with #N/A or the like would pass for a comment. */
void wm_lines_refuse_error_value(wm_lines *lines);

/* Whether only a comment is left of the line, if anything. */
static inline bool wm_lines_at_end(const wm_lines *lines)
{
    return !*lines->at || *lines->at == '#' || *lines->at == '%';
}

/* Takes the text up to `delimiter`, or up to a blank if that is 0, without blanks or quotes. */
wm_word wm_lines_word(wm_lines *lines, char delimiter);
uint64_t wm_lines_value(wm_lines *lines, wm_word word, const char *what, uint64_t least,
                        uint64_t most);
/* The value of the next word. */
uint64_t wm_lines_number(wm_lines *lines, const char *what, uint64_t least, uint64_t most);

/* Whether it is one of the words of `choices`, in either case. */
bool wm_word_among(wm_word word, const char *choices);
/* Whether it starts as a number does, and whether all of it is one. */
bool wm_word_is_numeric(wm_word word);
bool wm_word_is_number(wm_word word);

/* For the format "%.*s". */
#define WM_WORD_SHOWN(word) (int)((word).length < 40 ? (word).length : 40), (word).text

#endif
