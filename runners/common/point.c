/* Rows leave on standard output as lines of `@column=value`, ended by `@end`. The mark sets them
 * apart from anything that a kernel prints. */
#include "runners/common/point.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    void (*release)(void *);
    void *resource;
} deferred;

static char **settings;
static size_t setting_count;
static deferred *held;
static size_t held_count, held_room;
static jmp_buf skipped;
static bool is_last_point;

static const char *find(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = setting_count; i-- > 0;)
        if (strncmp(settings[i], name, length) == 0 && settings[i][length] == '=')
            return settings[i] + length + 1;
    return NULL;
}

bool wm_has(const char *name)
{
    return find(name) != NULL;
}

const char *wm_text(const char *name)
{
    const char *value = find(name);
    if (!value)
        wm_crash("the setting %s= is missing", name);
    return value;
}

bool wm_is(const char *name, const char *value)
{
    return wm_has(name) && strcmp(wm_text(name), value) == 0;
}

uint64_t wm_number(const char *name)
{
    const char *text = wm_text(name);
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    if (errno || *end || text[0] < '0' || text[0] > '9')
        wm_crash("%s=%s is not a whole number", name, text);
    return value;
}

uint64_t wm_number_or(const char *name, uint64_t fallback)
{
    return wm_has(name) ? wm_number(name) : fallback;
}

char *const *wm_settings(size_t *count)
{
    *count = setting_count;
    return settings;
}

static void report(const char *column, const char *format, va_list arguments)
{
    char value[2048];
    vsnprintf(value, sizeof value, format, arguments);
    for (char *c = value; (c = strchr(c, '\n'));)
        *c = '\t';
    printf("@%s=%s\n", column, value);
    fflush(stdout);
}

void wm_report(const char *column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(column, format, arguments);
    va_end(arguments);
}

static void end_row(const char *status)
{
    printf("@status=%s\n@end\n", status);
    fflush(stdout);
}

/* Only the first thread to end the process may write its row; the lock is never given back. */
#define END_FOR_GOOD(status)                                                                       \
    flockfile(stdout);                                                                             \
    END_WITH_REASON(status);                                                                       \
    _exit(1)

#define END_WITH_REASON(status)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    report("reason", format, arguments);                                                           \
    va_end(arguments);                                                                             \
    end_row(status)

void wm_skip(const char *format, ...)
{
    END_WITH_REASON("skipped");
    longjmp(skipped, 1);
}

void wm_wrong(const char *format, ...)
{
    END_FOR_GOOD("wrong");
}

void wm_reject(const char *format, ...)
{
    wm_report("goes_on", "1");
    END_WITH_REASON("wrong");
    longjmp(skipped, 1);
}

void wm_hang(const char *format, ...)
{
    END_FOR_GOOD("timeout");
}

void wm_crash(const char *format, ...)
{
    END_FOR_GOOD("crashed");
}

void wm_blame_host(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("host_fault", format, arguments);
    va_end(arguments);
    _exit(WM_HOST_FAULT);
}

void wm_end_process_after_point(void)
{
    is_last_point = true;
    wm_report("is_last_point", "1");
}

void wm_defer(void (*release)(void *), void *resource)
{
    if (held_count == held_room) {
        held_room = held_room ? 2 * held_room : 64;
        deferred *grown = realloc(held, held_room * sizeof *held);
        if (!grown)
            wm_crash("the host is out of memory");
        held = grown;
    }
    held[held_count++] = (deferred){release, resource};
}

void *wm_host_alloc(size_t bytes)
{
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory)
        wm_crash("the host is out of memory (%zu bytes were asked for)", bytes);
    wm_defer(free, memory);
    return memory;
}

size_t wm_mark(void)
{
    return held_count;
}

void wm_release_to(size_t mark)
{
    while (held_count > mark) {
        held_count--;
        held[held_count].release(held[held_count].resource);
    }
}

void wm_with_point(char **words, size_t count, void (*body)(void))
{
    settings = words;
    setting_count = count;
    if (setjmp(skipped) == 0) {
        body();
        end_row("ok");
    }
    if (is_last_point)
        _exit(0);
    wm_release_to(0);
    setting_count = 0;
}
