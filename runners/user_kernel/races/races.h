/* Puts a race into words. */
#ifndef WR_RACES_H
#define WR_RACES_H

#include "runners/user_kernel/races/order.h"

/* Between an earlier access and one of the running thread. */
typedef struct {
    const wr_region *region;
    const char *address;
    size_t size;
    wr_record earlier, later;
    const char *earlier_verb, *later_verb;
    bool is_of_scope; /* both are atomic, but one only within its block */
} wr_race;

/* `text` has room for WR_TEXT characters. */
void wr_describe_race(char *text, const wr_race *race);
_Noreturn void wr_find_race(const wr_race *race);

#endif
