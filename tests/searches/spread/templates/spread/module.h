#include "templates/abi/search.h"

typedef struct {
    wm_search_memory memory;
    uint32_t *tasks;
    uint32_t items, levels, pushes_early, hands_over_late;
} spread_args;
