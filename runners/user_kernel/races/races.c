#include "runners/user_kernel/races/races.h"

#include <stdio.h>

typedef struct {
    const char *kind, *cause;
} diagnosis;

static bool could_acquire(const wr_view *view, wr_record record)
{
    return wr_covers(view->acquirable[WR_BLOCK], record) ||
           wr_covers(view->acquirable[WR_DEVICE], record);
}

static diagnosis diagnose(const wr_race *race)
{
    const wr_view *own = &wr_self->view, *blocks = &wr_self->block->view;
    unsigned block = wr_block_of(race->earlier);
    if (wr_time_of(race->earlier) < wr_time.launched)
        return (diagnosis){"race between streams",
                           "no event or synchronization orders the launches"};
    if (race->is_of_scope)
        return (diagnosis){"race", "an atomic of block scope is not atomic for other blocks"};
    if (could_acquire(own, race->earlier) || could_acquire(blocks, race->earlier))
        return (diagnosis){"race from a missing fence",
                           "the second has no fence of enough scope after the atomic or flag that "
                           "it waited for"};
    if (block == wr_self->block->number)
        return (diagnosis){"race", wr_warp_of(race->earlier) == wr_warp_of(race->later)
                                       ? "no __syncwarp or barrier lies between them"
                                       : "no barrier lies between them"};
    if ((own->has_listened || blocks->has_listened) &&
        wr_the_launch.facts[block].signalled_at >= wr_time_of(race->earlier))
        return (diagnosis){"race from a missing fence",
                           "no fence of device scope lies between the first and an atomic or flag "
                           "that the second waited for"};
    return (diagnosis){"race", "nothing orders these two blocks"};
}

void wr_describe_race(char *text, const wr_race *race)
{
    diagnosis found = diagnose(race);
    wr_words other = {"an earlier launch"};
    if (wr_time_of(race->earlier) >= wr_time.launched)
        other = wr_name_thread(wr_thread_of(race->earlier), wr_block_of(race->earlier));
    snprintf(text, WR_TEXT, "%s on %s: %s %s it at " WR_AT ", and %s %s it at " WR_AT "; %s",
             found.kind, wr_name_item(race->region, race->address, race->size).text, other.text,
             race->earlier_verb, wr_site_of(race->earlier), wr_name_self().text, race->later_verb,
             wr_site_of(race->later), found.cause);
}

void wr_find_race(const wr_race *race)
{
    wr_describe_race(wr_the_outcome->finding, race);
    wr_stop();
}
