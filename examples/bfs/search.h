/* The search on the GPU. search.c is compiled once for each queue. */
#ifndef SEARCH_H
#define SEARCH_H

#include "graph.h"

typedef struct {
    const char *error; /* NULL if the search finished */
    float ms;
    uint32_t visits; /* values dequeued; a vertex returns if a shorter path to it turns up */
} search_result;

typedef search_result search_function(const graph *g, uint32_t source, uint32_t *distances);

#endif
