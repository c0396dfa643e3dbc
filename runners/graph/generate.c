#include "runners/graph/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runners/common/stats.h"

enum { RANDOM_LINKS = 4, RMAT_LINKS = 16, ROAD_PERCENT = 70 };
enum { MOST_UNIFORM_WEIGHT = 1000, MOST_LOG_WEIGHT = 10000 };

typedef struct {
    wm_edge *edges;
    uint32_t count;
    uint64_t random;
} builder;

static void join(builder *made, uint32_t a, uint32_t b)
{
    made->edges[made->count++] = (wm_edge){a, b};
    made->edges[made->count++] = (wm_edge){b, a};
}

static void make_random(builder *made, uint32_t vertices)
{
    for (uint32_t v = 0; v < vertices; v++)
        for (unsigned link = 0; link < RANDOM_LINKS; link++)
            join(made, v,
                 (v + 1 + (uint32_t)wm_random_below(&made->random, vertices - 1)) % vertices);
}

/* At an odd scale the grid is twice as wide as it is high. */
static void make_road(builder *made, unsigned scale)
{
    uint32_t width = 1u << (scale + 1) / 2, vertices = 1u << scale;
    for (uint32_t v = 0; v < vertices; v++) {
        if ((v + 1) % width && (wm_random_below(&made->random, 100) < ROAD_PERCENT || v < width))
            join(made, v, v + 1);
        if (v + width < vertices && wm_random_below(&made->random, 100) < ROAD_PERCENT)
            join(made, v, v + width);
    }
}

static void make_rmat(builder *made, unsigned scale)
{
    for (uint32_t link = 0; link < (uint32_t)RMAT_LINKS << scale; link++) {
        uint32_t row = 0, column = 0;
        for (unsigned bit = 0; bit < scale; bit++) {
            uint64_t percent = wm_random_below(&made->random, 100);
            unsigned quadrant = (percent >= 57) + (percent >= 76) + (percent >= 95);
            row = 2 * row + quadrant / 2;
            column = 2 * column + quadrant % 2;
        }
        join(made, row, column);
    }
}

/* They are drawn after the edges, so that a graph has the same edges with any weights or none. */
static double *make_weights(builder *made, bool log_uniform)
{
    double *weights = calloc((size_t)made->count + 1, sizeof *weights);
    for (uint32_t e = 0; weights && e < made->count; e += 2) {
        double share = (double)(wm_random(&made->random) >> 11) * 0x1p-53;
        weights[e] = weights[e + 1] =
            floor(log_uniform ? pow(MOST_LOG_WEIGHT + 1, share) : 1 + MOST_UNIFORM_WEIGHT * share);
    }
    return weights;
}

bool wm_graph_generate(wm_graph *graph, const char *kind, const char *weights, unsigned scale,
                       uint64_t seed)
{
    bool rmat = strcmp(kind, "rmat") == 0;
    size_t most_edges = (size_t)2 * (rmat ? RMAT_LINKS : RANDOM_LINKS) << scale;
    builder made = {calloc(most_edges, sizeof *made.edges), 0, seed};
    if (!made.edges)
        return false;
    if (rmat)
        make_rmat(&made, scale);
    else if (strcmp(kind, "road") == 0)
        make_road(&made, scale);
    else
        make_random(&made, 1u << scale);
    double *drawn = weights ? make_weights(&made, strcmp(weights, "log") == 0) : NULL;
    bool fits =
        (drawn || !weights) && wm_graph_of_edges(graph, 1u << scale, made.edges, drawn, made.count);
    free(drawn);
    free(made.edges);
    return fits;
}
