# Shortest paths on the exported worklist. README.md explains it.

WAVEMILL ?= ../..
NAME = sssp
ORDER = priority
ARGUMENTS = $(if $(GRAPH),"$$GRAPH")

# The graphs, their reader and Dijkstra's algorithm are wavemill's own.
SOURCES = $(filter-out %/point_graph.c,$(wildcard $(WAVEMILL)/runners/graph/*.c))
HEADERS = $(wildcard $(WAVEMILL)/runners/graph/*.h)

include ../one_program.mk
