/* The seeded scheduler: one thread runs every lane, and may switch at each atomic access. All its
 * choices come from the schedule's random state, so a run can be repeated exactly. */
#include "runners/common/point.h"
#include "runners/common/stats.h"
#include "runners/cpu/lanes.h"
#include "runners/cpu/weak.h"

enum { MOST_SITES = 256 };

typedef struct {
    wm_cpu_wave *wave;
    uint64_t stalled; /* lanes that do not run until step `wakes_at` */
    uint64_t wakes_at;
} wave_turn;

typedef struct {
    wm_schedule *schedule;
    wave_turn *waves;
    size_t wave_count;
    size_t started, resident; /* waves that may run, of which so many may be alive */
    uint64_t step, frozen_wave_steps;
    bool frozen; /* wave 0 */
    /* The manner of this launch. */
    unsigned longest_run;   /* accesses before a switch */
    unsigned longest_burst; /* steps before another wave is picked */
    unsigned stall_odds;    /* one step in this many stalls its lane */
    unsigned longest_stall; /* as a power of two, in units of 16 steps */
    unsigned split_odds;    /* one step in this many lets gathering lanes go on early */
    struct {
        const void *site;
        unsigned stops;
    } sites[MOST_SITES];
    size_t site_count;
} scheduler;

static uint64_t below(scheduler *s, uint64_t limit)
{
    return wm_random_below(&s->schedule->random, limit);
}

static unsigned any_of(scheduler *s, uint64_t lanes)
{
    unsigned turn = (unsigned)below(s, s->schedule->wave_size);
    return (unsigned)__builtin_ctzll(lanes >> turn ? lanes >> turn << turn : lanes);
}

/* Short stalls are the likeliest, but some last for many laps of a small queue. */
static void stall(scheduler *s, wave_turn *turn, unsigned lane)
{
    turn->stalled |= s->schedule->lock_step ? turn->wave->alive : (uint64_t)1 << lane;
    turn->wakes_at = s->step + ((uint64_t)16 << below(s, s->longest_stall));
}

/* A restless schedule is the likelier to stall a lane the fewer have stopped where it has, since slow
 * paths go wrong when they are overtaken. */
static bool is_at_rare_site(scheduler *s, const wm_cpu_lane *lane)
{
    if (!s->schedule->restless || s->stall_odds == UINT32_MAX)
        return false;
    size_t site = 0;
    while (site < s->site_count && s->sites[site].site != lane->site)
        site++;
    if (site == MOST_SITES)
        return false;
    s->site_count += site == s->site_count;
    s->sites[site].site = lane->site;
    return below(s, 2 + s->sites[site].stops++ / 4) == 0;
}

/* False if no lane of the wave can run. */
static bool step(scheduler *s, wave_turn *turn)
{
    wm_cpu_wave *wave = turn->wave;
    if (s->step >= turn->wakes_at)
        turn->stalled = 0;
    uint64_t free = wm_wave_unmasked(wave) & ~turn->stalled;
    uint64_t ready = wave->ready & free, paused = wave->paused & free;
    uint64_t gathering = wave->gathering & free;
    /* In lock-step, lanes go on together. Independent ones may go on at any time, in any company. */
    bool release =
        s->schedule->lock_step ? !(ready | paused) : !ready || below(s, s->split_odds) == 0;
    if (gathering && release) {
        wm_wave_release(wave, any_of(s, gathering), gathering);
        return true;
    }
    uint64_t choices = ready && (!paused || below(s, 8) != 0) ? ready : paused;
    if (!choices)
        return false;
    unsigned lane = any_of(s, choices);
    wm_lane_resume(&wave->lanes[lane], (unsigned)below(s, s->longest_run));
    if (below(s, s->stall_odds) == 0 || is_at_rare_site(s, &wave->lanes[lane]))
        stall(s, turn, lane);
    return true;
}

static void run_a_wave(scheduler *s)
{
    size_t index = below(s, s->started);
    s->step++;
    for (uint64_t left = 1 + below(s, s->longest_burst); left > 0; left--, s->step++) {
        if ((index == 0 && s->frozen) || !step(s, &s->waves[index]))
            break;
        if (index == 0 && ++s->frozen_wave_steps == s->schedule->freeze_after)
            s->frozen = s->waves[0].wave->alive != 0;
    }
}

static bool any_alive(const scheduler *s, size_t first_wave)
{
    for (size_t i = first_wave; i < s->wave_count; i++)
        if (s->waves[i].wave->alive)
            return true;
    return false;
}

/* A block starts when one has ended, unless all are resident. */
static void start_blocks(scheduler *s)
{
    while (s->started < s->wave_count) {
        size_t alive = 0;
        for (size_t i = 0; i < s->started; i++)
            alive += s->waves[i].wave->block->alive > 0;
        if (alive >= s->resident)
            return;
        s->started += s->waves[0].wave->block->wave_count;
    }
}

/* False if the launch hangs. */
static bool run(scheduler *s, uint64_t patience)
{
    wm_schedule *schedule = s->schedule;
    uint64_t progress = *schedule->progress, progress_at = 0;
    unsigned stall_odds = s->stall_odds;
    while (any_alive(s, 0)) {
        start_blocks(s);
        run_a_wave(s);
        if (*schedule->progress != progress) {
            progress = *schedule->progress;
            progress_at = s->step;
        }
        /* Stalls end well before patience does, so that they are never taken for a hang. */
        s->stall_odds = s->step - progress_at > patience / 8 ? UINT32_MAX : stall_odds;
        bool stuck = s->step - progress_at > patience;
        if (s->frozen && (stuck || !any_alive(s, 1))) {
            *(stuck ? &schedule->stuck_on_freeze : &schedule->outran_freeze) = true;
            s->frozen = false;
            progress_at = s->step;
        } else if (stuck) {
            return false;
        }
    }
    return true;
}

void wm_run_seeded(const wm_cpu_launch *launch, wm_schedule *schedule)
{
    static wm_stacks stacks;
    size_t mark = wm_mark(), size = launch->grid.block_size, count = launch->grid.blocks;
    wm_cpu_block *blocks = wm_host_alloc(count * sizeof *blocks);
    scheduler s = {.schedule = schedule, .longest_stall = 11};
    s.waves = wm_host_alloc(count * (size / launch->wave_size + 1) * sizeof *s.waves);
    wm_stacks_reserve(&stacks, count * size);
    size_t first = schedule->resident_blocks ? below(&s, count) : 0;
    for (unsigned i = 0; i < count; i++) {
        wm_block_start(&blocks[i], launch, (unsigned)((first + i) % count), stacks.memory,
                       i * size);
        for (unsigned w = 0; w < blocks[i].wave_count; w++)
            s.waves[s.wave_count++].wave = &blocks[i].waves[w];
    }
    s.resident =
        (schedule->resident_blocks ? schedule->resident_blocks : count) * blocks->wave_count;
    s.longest_run = 1u << below(&s, 3);
    s.longest_burst = 1u << below(&s, 10);
    s.stall_odds = 32u << below(&s, 10);
    s.split_odds = 2u << below(&s, 12);
    if (schedule->restless) {
        s.longest_run = 1u << below(&s, 5);
        s.longest_burst = 1u << below(&s, 5);
        s.stall_odds = 64u << below(&s, 4);
        s.longest_stall = 6 + (unsigned)below(&s, 4);
    }

    wm_weak_start(schedule, (unsigned)count, (unsigned)size);
    /* A poll of weak memory may miss a change several times. */
    if (!run(&s, (400000 + 4000 * count * size) * (wm_weak_is_on ? 4 : 1))) {
        schedule->hung = true;
        wm_describe_lanes(schedule->waiting, sizeof schedule->waiting, blocks, count);
    }
    wm_weak_finish();
    schedule->freeze_after = 0;
    for (size_t i = 0; i < count; i++)
        wm_block_free(&blocks[i]);
    wm_release_to(mark);
}
