/* A sample is one whole search between two device events, from the clearing of its state on. */
#include "runners/search/timing.h"

#include <inttypes.h>

#include "runners/common/device.h"
#include "runners/common/energy.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/search/engine.h"

enum { LEAST_SAMPLES = 3, MOST_SAMPLES = 21, BURST = 8 };

typedef struct {
    const wm_search *search;
    const wm_engine *engine;
} searcher;

static void queue_search(const searcher *s)
{
    s->search->reset(s->search->context);
    wm_engine_reset(s->engine);
    wm_engine_seed(s->engine);
    wm_engine_run(s->engine);
}

static uint64_t energy_burst(void *context)
{
    for (unsigned i = 0; i < BURST; i++)
        queue_search(context);
    wm_device_wait();
    return BURST;
}

/* Takes the samples after a warm-up, and returns how many; 0 if room ran out. */
static size_t sample(const wm_search *search, const wm_engine *engine, double *ms)
{
    wm_event *start = wm_event_new(), *end = wm_event_new();
    double spent = 0, limit = (double)wm_number("time_limit_ms");
    size_t runs = 0;
    for (; runs <= LEAST_SAMPLES || (runs <= MOST_SAMPLES && spent < limit); runs++) {
        wm_event_record(start);
        queue_search(&(searcher){search, engine});
        wm_event_record(end);
        wm_worklist_state state = wm_engine_state(engine);
        if (state.status == WM_WORKLIST_OUT_OF_ROOM)
            return 0;
        if (state.status != WM_WORKLIST_OK)
            wm_crash(
                "the kernel's launch does not fit its worklist, or it pushed before wl_step()");
        search->check(search->context);
        if (runs > 0)
            spent += ms[runs - 1] = wm_event_ms(start, end);
        if (runs == LEAST_SAMPLES && engine->module.init)
            wm_report("parcels", "%" PRIu64, state.parcels);
    }
    return runs - 1;
}

double wm_measure_search(const wm_search *search)
{
    wm_engine engine = wm_engine_open(search->memory);
    double per_wave =
        wm_device()->wave_size / (search->lanes_per_entry > 1 ? search->lanes_per_entry : 1);
    search->memory->frontiers.entries_per_wave = per_wave > 1 ? (uint32_t)per_wave : 1;
    bool grows = wm_is("capacity", "auto");
    uint64_t capacity = grows ? search->first_capacity : wm_number("capacity");
    double ms[MOST_SAMPLES];
    size_t samples, mark = wm_mark();
    for (;; capacity *= 2, wm_release_to(mark)) {
        if (!wm_engine_allocate(&engine, capacity))
            wm_skip("room for %" PRIu64 " items is past the limit", capacity);
        if ((samples = sample(search, &engine, ms)) > 0)
            break;
        if (!grows)
            wm_skip("it ran out of room at capacity %" PRIu64, capacity);
    }
    double median = wm_median(ms, samples);
    wm_report("ms", "%.5g", median);
    wm_report("spread_pct", "%.2f", wm_spread_percent(ms, samples));
    wm_report("samples", "%zu", samples);
    wm_report("blocks", "%u", engine.grid.blocks);
    wm_report("capacity_used", "%" PRIu64, capacity);
    wm_measure_energy(energy_burst, &(searcher){search, &engine});
    return median;
}
