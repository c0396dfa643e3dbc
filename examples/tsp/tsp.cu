/* tsp CITIES SEED: the shortest tour of random cities, by branch and bound on the exported worklist.
 *
 * An item is a path from city 0, and its range is the cities that it may go to next, nearest first.
 * Each city's cheapest way out and in is taken off all its costs beforehand, so that a path's own
 * cost is a fair lower bound for its tours. That bound is its priority. */
#include <algorithm>
#include <math.h>
#include <random>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

#include "work.h"

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

enum { MOST_CITIES = 24, FAR = 1 << 20 };

struct cities {
    uint32_t count, taken_off;
    uint32_t cost[MOST_CITIES][MOST_CITIES];
    uint8_t nearest[MOST_CITIES][MOST_CITIES];
};

struct path {
    uint32_t visited;
    uint32_t cost : 24, end : 8;
};

struct extend {
    const cities *map;
    uint32_t *best; /* the cost of the best tour so far */

    __device__ bool is_stale(path walked, uint32_t) const
    {
        return walked.cost >= *(volatile uint32_t *)best;
    }

    __device__ void operator()(work_pusher<path> more, path walked, uint32_t rank) const
    {
        uint32_t city = map->nearest[walked.end][rank];
        if (walked.visited >> city & 1)
            return;
        uint32_t cost = walked.cost + map->cost[walked.end][city],
                 bound = *(volatile uint32_t *)best;
        if (cost >= bound)
            return;
        path longer = {walked.visited | 1u << city, cost, city};
        if (longer.visited == (1u << map->count) - 1) {
            if (cost + map->cost[city][0] < bound)
                atomicMin(best, cost + map->cost[city][0]);
            return;
        }
        uint32_t choices = 0;
        while (cost + map->cost[city][map->nearest[city][choices]] < bound)
            choices++; /* the city itself comes last, and is too far */
#if WORK_BY_PRIORITY
        more.push_at(cost, longer, 0, choices);
#else
        more.push(longer, 0, choices);
#endif
    }
};

/* The rest makes the cities, and times and checks the search. */
static cities random_cities(uint32_t count, uint32_t seed)
{
    cities map = {count, 0, {}, {}};
    std::mt19937 random(seed);
    double x[MOST_CITIES], y[MOST_CITIES];
    for (uint32_t i = 0; i < count; i++) {
        x[i] = random() % 1000;
        y[i] = random() % 1000;
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < count; j++)
            map.cost[i][j] = i == j ? (uint32_t)FAR : (uint32_t)hypot(x[i] - x[j], y[i] - y[j]);
    for (bool inward : {false, true}) {
        for (uint32_t i = 0; i < count; i++) {
            auto cost = [&](uint32_t j) -> uint32_t & {
                return inward ? map.cost[j][i] : map.cost[i][j];
            };
            uint32_t least = FAR;
            for (uint32_t j = 0; j < count; j++)
                least = std::min(least, cost(j));
            for (uint32_t j = 0; j < count; j++)
                cost(j) -= least;
            map.taken_off += least;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++)
            map.nearest[i][j] = (uint8_t)j;
        std::sort(map.nearest[i], map.nearest[i] + count,
                  [&](uint8_t a, uint8_t b) { return map.cost[i][a] < map.cost[i][b]; });
    }
    return map;
}

static uint32_t greedy_tour(const cities &map)
{
    uint32_t visited = 1, end = 0, cost = 0;
    for (uint32_t step = 1; step < map.count; step++) {
        const uint8_t *next = map.nearest[end];
        while (visited >> *next & 1)
            next++;
        cost += map.cost[end][*next];
        visited |= 1u << (end = *next);
    }
    return cost + map.cost[end][0];
}

/* Held and Karp's table: by set of cities other than 0, and by the last of them, the cheapest path. */
static uint32_t exact_tour(const cities &map)
{
    size_t others = map.count - 1, all = ((size_t)1 << others) - 1;
    std::vector<uint32_t> cheapest(others << others, UINT32_MAX);
    uint32_t best = UINT32_MAX;
    for (size_t set = 1; set <= all; set++) {
        for (size_t ends = set; ends; ends &= ends - 1) {
            size_t end = __builtin_ctzll(ends), rest = set ^ (size_t)1 << end;
            uint32_t &cost = cheapest[set * others + end];
            if (!rest)
                cost = map.cost[0][end + 1];
            for (size_t lasts = rest; lasts; lasts &= lasts - 1) {
                size_t last = __builtin_ctzll(lasts);
                cost = std::min(cost, cheapest[rest * others + last] + map.cost[last + 1][end + 1]);
            }
            if (set == all)
                best = std::min(best, cost + map.cost[end + 1][0]);
        }
    }
    return best;
}

static void check(int error)
{
    if (error) {
        fprintf(stderr, "tsp: %s\n", work_error_text(error));
        exit(1);
    }
}

int main(int argc, char **argv)
{
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 2 || count > MOST_CITIES)
        return fprintf(stderr, "usage: tsp CITIES SEED, with 2 to %d cities\n", MOST_CITIES), 2;
    cities map = random_cities((uint32_t)count, (uint32_t)atoi(argv[2]));
    uint32_t greedy = greedy_tour(map), best;
    extend search;
    work_worklist<path> list;
    GPU(Event_t) before, after;
    check(GPU(Malloc)((void **)&search.map, sizeof map));
    check(GPU(Malloc)((void **)&search.best, sizeof best));
    check(GPU(Memcpy)((void *)search.map, &map, sizeof map, GPU(MemcpyHostToDevice)));
    check(work_create(&list, 1 << 22));
    check(GPU(EventCreate)(&before));
    check(GPU(EventCreate)(&after));

    for (int run = 0; run < 2; run++) { /* the first is to warm up */
        check(GPU(Memcpy)(search.best, &greedy, sizeof greedy, GPU(MemcpyHostToDevice)));
        check(GPU(EventRecord)(before));
        check(work_add(list, path{1, 0, 0}, 0, map.count - 1));
        check(work_run(list, search));
        check(GPU(EventRecord)(after));
    }

    work_usage usage;
    float ms;
    check(work_usage_of(list, &usage));
    check(GPU(EventElapsedTime)(&ms, before, after));
    check(GPU(Memcpy)(&best, search.best, sizeof best, GPU(MemcpyDeviceToHost)));
    bool correct = best == exact_tour(map);
    printf("%d cities: greedy %u, best %u in %.3f ms, with room for %llu items%s: %s\n", count,
           greedy + map.taken_off, best + map.taken_off, ms, (unsigned long long)usage.peak,
           usage.turned ? ", turning to depth-first" : "", correct ? "correct" : "wrong");
    check(work_destroy(list));
    return !correct;
}
