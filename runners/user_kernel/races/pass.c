#include "runners/user_kernel/races/pass.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

wr_plan wr_the_plan;
wr_outcome *wr_the_outcome;
wr_suspects *wr_the_suspects;

void wr_stop(void)
{
    _exit(0);
}

void wr_find(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wr_the_outcome->finding, WR_TEXT, format, arguments);
    va_end(arguments);
    wr_stop();
}

void wr_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wr_the_outcome->obstacle, WR_TEXT, format, arguments);
    va_end(arguments);
    wr_stop();
}

static char *add_once(wr_suspect *list, unsigned *count, unsigned room, wr_site site)
{
    for (unsigned i = 0; i < *count; i++)
        if (list[i].load == site)
            return NULL;
    if (*count == room)
        return NULL;
    list[*count].load = site;
    return list[(*count)++].text;
}

char *wr_new_suspect(wr_site load)
{
    if (wr_the_outcome->has_guessed || wr_the_plan.is_replay)
        return NULL;
    return add_once(wr_the_suspects->list, &wr_the_suspects->count, WR_MAX_SUSPECTS, load);
}

char *wr_new_undefined(wr_site site)
{
    wr_outcome *outcome = wr_the_outcome;
    return add_once(outcome->undefined, &outcome->undefined_count, WR_MAX_JUNK_SITES, site);
}

unsigned char wr_junk_at(wr_site site)
{
    return !wr_the_plan.junk_site || wr_the_plan.junk_site == site ? wr_the_plan.junk : 0;
}

double wr_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
