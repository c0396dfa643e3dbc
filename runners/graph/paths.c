#include "runners/graph/paths.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A binary heap of distances above vertices. A vertex may be in it more than once. */
typedef struct {
    uint64_t *keys;
    size_t count;
} heap;

static void heap_push(heap *open, uint64_t key)
{
    size_t at = open->count++;
    for (; at > 0 && open->keys[(at - 1) / 2] > key; at = (at - 1) / 2)
        open->keys[at] = open->keys[(at - 1) / 2];
    open->keys[at] = key;
}

static uint64_t heap_pop(heap *open)
{
    uint64_t least = open->keys[0], key = open->keys[--open->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < open->count; at = child) {
        child += child + 1 < open->count && open->keys[child + 1] < open->keys[child];
        if (key <= open->keys[child])
            break;
        open->keys[at] = open->keys[child];
    }
    open->keys[at] = key;
    return least;
}

bool wm_graph_is_real(const wm_graph *graph)
{
    for (uint32_t e = 0; graph->weights && e < graph->edges; e++)
        if (graph->weights[e] != floor(graph->weights[e]))
            return true;
    return false;
}

uint32_t wm_length_of(double value, bool real)
{
    if (!real)
        return value < WM_UNREACHED ? (uint32_t)value : WM_UNREACHED;
    float rounded = value > FLT_MAX ? INFINITY : (float)fabs(value);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

double wm_length_value(uint32_t length, bool real)
{
    float value;
    memcpy(&value, &length, sizeof value);
    return real ? (double)value : (double)length;
}

uint32_t wm_edge_length(const wm_graph *graph, uint32_t edge, bool real)
{
    return wm_length_of(graph->weights ? graph->weights[edge] : 1, real);
}

/* A vertex that only too long a path reaches, or WM_UNREACHED. */
static uint32_t too_far(const wm_graph *graph, const uint32_t *distances, bool real)
{
    uint32_t infinite = wm_length_of(INFINITY, real);
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint32_t e = graph->starts[v]; distances[v] < infinite && e < graph->starts[v + 1];
             e++)
            if (distances[graph->targets[e]] >= infinite)
                return graph->targets[e];
    return WM_UNREACHED;
}

static void search(const wm_graph *graph, uint32_t source, bool real, heap *open,
                   uint32_t *distances)
{
    memset(distances, 0xFF, graph->vertices * sizeof *distances);
    distances[source] = 0;
    heap_push(open, source);
    while (open->count) {
        uint64_t key = heap_pop(open);
        uint32_t v = (uint32_t)key;
        if (key >> 32 > distances[v])
            continue;
        double here = wm_length_value(distances[v], real);
        for (uint32_t e = graph->starts[v]; e < graph->starts[v + 1]; e++) {
            /* Rounding the sum of two floats to a double first does not change the float. */
            uint32_t there =
                wm_length_of(here + wm_length_value(wm_edge_length(graph, e, real), real), real);
            if (there < distances[graph->targets[e]]) {
                distances[graph->targets[e]] = there;
                heap_push(open, (uint64_t)there << 32 | graph->targets[e]);
            }
        }
    }
}

uint32_t *wm_shortest_paths(const wm_graph *graph, uint32_t source, bool real, char *problem,
                            size_t room)
{
    uint32_t *distances = malloc(graph->vertices * sizeof *distances);
    heap open = {malloc(((size_t)graph->edges + 1) * sizeof *open.keys), 0};
    bool found = distances && open.keys;
    if (found) {
        search(graph, source, real, &open, distances);
        uint32_t far = too_far(graph, distances, real);
        if (!(found = far == WM_UNREACHED))
            snprintf(problem, room,
                     "the distance from vertex %s to vertex %s would overflow: it is more than %s; "
                     "scale the weights down",
                     wm_graph_label(graph, source).text, wm_graph_label(graph, far).text,
                     real ? "a float holds" : "2^32 - 2");
    } else {
        snprintf(problem, room, "the host has no memory for the serial search");
    }
    free(open.keys);
    if (found)
        return distances;
    free(distances);
    return NULL;
}
