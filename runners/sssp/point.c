/* One point of the sssp family. Every run's distances are compared with Dijkstra's. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "runners/common/device.h"
#include "runners/common/point.h"
#include "runners/graph/paths.h"
#include "runners/graph/point_graph.h"
#include "runners/search/timing.h"
#include "templates/sssp/module.h"

typedef struct {
    wm_sssp_args args;
    const wm_graph *graph;
    uint32_t *expected, *found;
    uint64_t visits, runs;
    double mean_weight;
} search;

/* The totals lie just before the distances, so that one fill clears both. */
static size_t result_bytes(const wm_graph *graph)
{
    return sizeof(wm_sssp_totals) + ((size_t)graph->vertices + 3) / 4 * 4 * sizeof(uint32_t);
}

static void reset(void *context)
{
    search *s = context;
    wm_device_fill(s->args.totals, 0, result_bytes(s->graph));
}

static double shown(const search *s, uint32_t distance)
{
    return distance == WM_UNREACHED ? INFINITY : wm_length_value(distance, s->args.real);
}

static void check(void *context)
{
    search *s = context;
    uint64_t visits;
    wm_download(&visits, &s->args.totals->visits, sizeof visits);
    wm_download(s->found, s->args.nearness, s->graph->vertices * sizeof *s->found);
    for (uint32_t v = 0; v < s->graph->vertices; v++)
        if (~s->found[v] != s->expected[v])
            wm_wrong("vertex %s is at distance %.10g, not %.10g", wm_graph_label(s->graph, v).text,
                     shown(s, ~s->found[v]), shown(s, s->expected[v]));
    s->visits += visits;
    s->runs++;
}

/* Returns the mean weight. */
static double upload_graph(search *s)
{
    const wm_graph *graph = s->graph;
    size_t start_bytes = ((size_t)graph->vertices + 1) * sizeof *graph->starts;
    uint32_t *starts = wm_device_alloc(start_bytes);
    wm_arc *arcs = wm_device_alloc(graph->edges * sizeof *arcs);
    size_t mark = wm_mark();
    wm_arc *made = wm_host_alloc(graph->edges * sizeof *made);
    double sum = 0;
    for (uint32_t e = 0; e < graph->edges; e++) {
        made[e] = (wm_arc){graph->targets[e], wm_edge_length(graph, e, s->args.real)};
        sum += fmin(wm_length_value(made[e].length, s->args.real), 1e38);
    }
    wm_upload(starts, graph->starts, start_bytes);
    wm_upload(arcs, made, graph->edges * sizeof *arcs);
    wm_release_to(mark);
    s->args.starts = starts;
    s->args.arcs = arcs;
    return graph->edges ? sum / graph->edges : 0;
}

static void set_delta(search *s, double delta)
{
    uint32_t length = wm_length_of(s->args.real ? delta : ceil(delta), s->args.real);
    s->args.delta = length ? length : 1;
}

/* Multiplies delta by `factor` for as long as that saves time. Returns the least time. */
static double descend(search *s, const wm_trials *trials, double ms, double factor)
{
    for (;;) {
        uint32_t last = s->args.delta;
        set_delta(s, wm_length_value(last, s->args.real) * factor);
        double next = s->args.delta == last ? ms : fmin(wm_trial_ms(trials), wm_trial_ms(trials));
        if (!(next < ms)) {
            s->args.delta = last;
            return ms;
        }
        ms = next;
    }
}

static double best_width(search *s, const wm_trials *trials)
{
    double ms = fmin(wm_trial_ms(trials), wm_trial_ms(trials));
    static const double FACTORS[] = {4, 0.25, 2, 0.5, 1.4, 0.7};
    for (size_t i = 0; i < sizeof FACTORS / sizeof *FACTORS; i++)
        ms = descend(s, trials, ms, FACTORS[i]);
    return ms;
}

/* Near-far cannot adapt as it runs, so it gets the quickest of equal and of doubling buckets. */
static void tune_levels(void *context, const wm_trials *trials)
{
    search *s = context;
    double equal_ms = best_width(s, trials);
    uint32_t equal = s->args.delta;
    s->args.doubles = true;
    set_delta(s, wm_length_value(equal, s->args.real) / 4);
    /* Doubling pays only where a few buckets hold most vertices, and elsewhere can be very slow. */
    uint32_t farthest = 0;
    for (uint32_t v = 0; v < s->graph->vertices; v++)
        if (s->expected[v] != WM_UNREACHED && s->expected[v] > farthest)
            farthest = s->expected[v];
    if (wm_length_value(farthest, s->args.real) > 16 * s->mean_weight ||
        !(best_width(s, trials) < equal_ms)) {
        s->args.doubles = false;
        s->args.delta = equal;
    }
    s->visits = s->runs = 0;
}

void wm_run_point(void)
{
    const wm_graph *graph = wm_point_graph(true);
    search s = {.graph = graph,
                .args = {.source = wm_point_source(graph),
                         .vertices = graph->vertices,
                         .real = wm_graph_is_real(graph)}};
    char problem[512];
    s.expected = wm_shortest_paths(graph, s.args.source, s.args.real, problem, sizeof problem);
    if (!s.expected)
        wm_blame_host("%s: %s", wm_text("graph_name"), problem);
    wm_defer(free, s.expected);
    s.found = wm_host_alloc(graph->vertices * sizeof *s.found);
    s.args.totals = wm_device_alloc(result_bytes(graph));
    s.args.nearness = (uint32_t *)(s.args.totals + 1);
    s.mean_weight = upload_graph(&s);

    double degree = (double)graph->edges / graph->vertices;
    bool tunes = wm_is("delta", "auto") && wm_is("backend", "levels");
    if (tunes) /* the search starts from Davidson et al.'s rule (IPDPS 2014) */
        set_delta(&s, 32 * s.mean_weight / fmax(degree, 1));
    else if (!wm_is("delta", "auto"))
        set_delta(&s, strtod(wm_text("delta"), NULL));

    uint64_t edges = wm_report_distances(graph, s.args.source, s.expected, s.args.real);
    wm_search timed = {.memory = &s.args.memory,
                       .first_capacity = graph->vertices + graph->edges / 32,
                       .lanes_per_entry = 4 * degree,
                       .context = &s,
                       .reset = reset,
                       .check = check};
    double ms = wm_tune_search(&timed, tunes ? tune_levels : NULL);
    wm_report("visits", "%" PRIu64, s.visits / s.runs);
    wm_report("medges_per_s", "%.5g", (double)edges / ms / 1e3);
    wm_report("distance_type", "%s", s.args.real ? "f32" : "u32");
    if (s.args.delta)
        wm_report("delta_used", "%.7g%s", wm_length_value(s.args.delta, s.args.real),
                  s.args.doubles ? " doubling" : "");
}
