# Branch and bound on the exported worklist. README.md explains it.

NAME = tsp
ORDER ?= priority
CITIES ?= 20
SEED ?= 1
ARGUMENTS = $(CITIES) $(SEED)

include ../one_program.mk
