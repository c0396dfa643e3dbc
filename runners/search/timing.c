/* A sample is one whole search between two device events, from the clearing of its state on. */
#include "runners/search/timing.h"

#include <inttypes.h>
#include <math.h>

#include "runners/common/device.h"
#include "runners/common/energy.h"
#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/search/engine.h"

enum { LEAST_SAMPLES = 3, MOST_SAMPLES = 21, BURST = 8 };

struct wm_trials {
    const wm_search *search;
    const wm_engine *engine;
    wm_event *start, *end;
};

static void queue_search(const wm_trials *trials)
{
    trials->search->reset(trials->search->context);
    wm_engine_reset(trials->engine);
    wm_engine_seed(trials->engine);
    wm_engine_run(trials->engine);
}

static uint64_t energy_burst(void *context)
{
    for (unsigned i = 0; i < BURST; i++)
        queue_search(context);
    wm_device_wait();
    return BURST;
}

static double run_once(const wm_trials *trials, wm_worklist_state *state)
{
    wm_event_record(trials->start);
    queue_search(trials);
    wm_event_record(trials->end);
    *state = wm_engine_state(trials->engine);
    if (state->status == WM_WORKLIST_OUT_OF_ROOM)
        return INFINITY;
    if (state->status == WM_WORKLIST_BAD_LAUNCH)
        wm_crash("the kernel's launch does not fit its worklist, or it pushed before wl_step()");
    trials->search->check(trials->search->context);
    return wm_event_ms(trials->start, trials->end);
}

double wm_trial_ms(const wm_trials *trials)
{
    wm_worklist_state state;
    return run_once(trials, &state);
}

static void report_worklist(wm_worklist_state state)
{
    wm_report("parcels", "%" PRIu64, state.parcels);
    wm_report("peak_items", "%" PRIu64, state.peak);
    wm_report("order_used", "%s", state.turned ? "depth" : wm_has("order") ? wm_text("order") : "");
}

/* Takes the samples after a warm-up, and returns how many; 0 if room was short. */
static size_t sample(const wm_trials *trials, double *ms)
{
    double spent = 0, limit = (double)wm_number("time_limit_ms");
    wm_worklist_state state, most = {0};
    size_t runs = 0;
    for (; runs <= LEAST_SAMPLES || (runs <= MOST_SAMPLES && spent < limit); runs++) {
        double time = run_once(trials, &state);
        if (isinf(time))
            return 0;
        if (runs == 0)
            continue;
        spent += ms[runs - 1] = time;
        most.parcels = state.parcels;
        most.peak = state.peak > most.peak ? state.peak : most.peak;
        most.turned |= state.turned;
    }
    if (trials->engine->module.init)
        report_worklist(most);
    return runs - 1;
}

double wm_tune_search(const wm_search *search, void (*tune)(void *context, const wm_trials *trials))
{
    wm_engine engine = wm_engine_open(search->memory);
    double per_wave =
        wm_device()->wave_size / (search->lanes_per_entry > 1 ? search->lanes_per_entry : 1);
    search->memory->frontiers.entries_per_wave = per_wave > 1 ? (uint32_t)per_wave : 1;
    wm_trials trials = {search, &engine, wm_event_new(), wm_event_new()};
    bool grows = wm_is("capacity", "auto");
    uint64_t capacity = grows ? search->first_capacity : wm_number("capacity");
    double ms[MOST_SAMPLES];
    size_t samples, mark = wm_mark();
    if (!wm_engine_fits(&engine, capacity))
        wm_skip("room for %" PRIu64 " items is past the limit", capacity);
    for (;; capacity *= 2, wm_release_to(mark)) {
        grows = grows && wm_engine_fits(&engine, 2 * capacity);
        /* Depth-first, a graph search can take very long, and the run would not count. */
        engine.never_turns = grows;
        wm_engine_allocate(&engine, capacity);
        if (tune && !isinf(wm_trial_ms(&trials))) {
            tune(search->context, &trials);
            tune = NULL;
        }
        if ((samples = sample(&trials, ms)) > 0)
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
    wm_measure_energy(energy_burst, &trials);
    return median;
}

double wm_measure_search(const wm_search *search)
{
    return wm_tune_search(search, NULL);
}
