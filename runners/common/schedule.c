#include "runners/common/schedule.h"

#include <string.h>

#include "runners/common/point.h"
#include "runners/common/stats.h"

wm_memory_model wm_memory_for(uint64_t seed)
{
    const char *wanted = wm_has("memory") ? wm_text("memory") : "";
    seed = ~seed; /* apart from the trial's other choices */
    uint64_t eighth = wm_random_below(&seed, 8);
    if (strcmp(wanted, "sc") == 0 || (!*wanted && eighth < 2))
        return WM_MEMORY_SC;
    bool either = !*wanted || strcmp(wanted, "weak") == 0;
    return (either ? eighth % 2 : strcmp(wanted, "card") == 0) ? WM_MEMORY_CARD : WM_MEMORY_STRICT;
}

const char *wm_memory_words(wm_memory_model memory)
{
    return memory == WM_MEMORY_CARD     ? ", card memory"
           : memory == WM_MEMORY_STRICT ? ", strict memory"
                                        : "";
}
