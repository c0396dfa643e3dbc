/* Times a search, and checks every run. */
#ifndef WM_SEARCH_TIMING_H
#define WM_SEARCH_TIMING_H

#include "templates/abi/search.h"

typedef struct {
    wm_search_memory *memory; /* the start of the kernels' arguments */
    uint64_t first_capacity;  /* for capacity = "auto", which then doubles until there is room */
    double lanes_per_entry;   /* that a narrow level should allow for */
    void *context;
    void (*reset)(void *context); /* queues the clearing of its results */
    void (*check)(void *context); /* ends the point if they are wrong */
} wm_search;

/* Reports ms, spread_pct, samples, blocks and capacity_used, and of a worklist parcels, peak_items
 * and order_used. Returns the median. */
double wm_measure_search(const wm_search *search);

/* Times searches in the course of `tune`. */
typedef struct wm_trials wm_trials;
/* The time of one checked search as it is now set up; infinite if it runs out of room. */
double wm_trial_ms(const wm_trials *trials);
/* wm_measure_search(), which first lets `tune` change the kernels' arguments. */
double wm_tune_search(const wm_search *search,
                      void (*tune)(void *context, const wm_trials *trials));

#endif
