# Breadth-first search on the exported worklist, over each queue. README.md explains it.

WAVEMILL ?= ../..
QUEUES ?= batchq bq glfq gwfq ymc sfq
CAPACITY ?= 1048576
PLATFORM ?= nvidia
BUILD ?= build

ifeq ($(PLATFORM),amd)
ARCH ?= gfx90a
GPUCC = hipcc --offload-arch=$(ARCH)
LANGUAGE = -x hip
else
ARCH ?= native
GPUCC = nvcc -arch=$(ARCH)
LANGUAGE = -x cu
endif

# Each shape is built in a folder of its own, so that changing one never runs an old program.
nothing :=
DIR = $(BUILD)/$(ARCH)-$(CAPACITY)-$(subst $(nothing) ,-,$(QUEUES))

# The graphs and their reader are wavemill's own.
vpath %.c $(WAVEMILL)/runners/graph
OBJECTS = main.o $(filter-out point_graph.o,$(patsubst %.c,%.o,$(notdir $(wildcard $(WAVEMILL)/runners/graph/*.c))))

.PHONY: run program clean
.SECONDARY:

run: program
	@$(DIR)/bfs $(if $(GRAPH),"$$GRAPH")

program: $(DIR)/bfs

$(DIR)/%.h: $(wildcard $(WAVEMILL)/templates/*/*.h $(WAVEMILL)/templates/*/*/*)
	@MAKEFLAGS= $(MAKE) -s -C $(WAVEMILL) export FAMILY=worklist QUEUE=$* PLATFORM=$(PLATFORM) NAME=work \
		TO="$$(mkdir -p $(DIR) && cd $(DIR) && pwd)/$*.h" >/dev/null
	@touch $@

$(DIR)/search_%.o: search.c search.h $(DIR)/%.h
	$(GPUCC) $(LANGUAGE) -std=c++17 -O3 $(GPUFLAGS) -I$(WAVEMILL) -include $(DIR)/$*.h \
		-DCAPACITY=$(CAPACITY) -DSEARCH=search_$* -c $< -o $@

$(DIR)/%.o: %.c search.h $(wildcard $(WAVEMILL)/runners/graph/*.h)
	@mkdir -p $(DIR)
	$(CC) -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra $(CFLAGS) -I$(WAVEMILL) \
		-D'QUEUES=$(foreach queue,$(QUEUES),QUEUE($(queue)))' -c $< -o $@

$(DIR)/bfs: $(addprefix $(DIR)/,$(OBJECTS) $(QUEUES:%=search_%.o))
	$(if $(QUEUES),$(GPUCC),$(CC)) $^ -lm -o $@

# Only what this file made, in a folder that has its objects or an exported header.
clean:
	@for dir in $(BUILD)/*-*-*; do \
		made=$$(grep -ls '^/\* .*, exported by wavemill\.$$' "$$dir"/*.h); \
		[ -n "$$made" ] || [ -f "$$dir/main.o" -a -f "$$dir/graph.o" ] || continue; \
		for header in $$made; do \
			rm -f "$$header" "$$dir/search_$$(basename "$$header" .h).o"; \
		done; \
		(cd "$$dir" && rm -f bfs $(OBJECTS)); \
		rmdir --ignore-fail-on-non-empty "$$dir" $(BUILD); \
	done
