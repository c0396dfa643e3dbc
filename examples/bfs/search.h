/* The search on the GPU. search.c is compiled once for each queue. */
#ifndef SEARCH_H
#define SEARCH_H

#include "runners/graph/graph.h"

typedef struct {
    const char *error; /* NULL if the search finished */
    float ms;
} search_result;

typedef search_result search_function(const wm_graph *graph, uint32_t source, uint32_t *distances);

#endif
