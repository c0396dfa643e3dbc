# Breadth-first search over each exported queue. README.md explains it.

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

.PHONY: run program clean
.SECONDARY:

run: program
	@$(DIR)/bfs $(if $(GRAPH),"$$GRAPH")

program: $(DIR)/bfs

$(DIR)/%.h: $(wildcard $(WAVEMILL)/templates/*/*.h $(WAVEMILL)/templates/queue/*/*)
	@$(MAKE) -s -C $(WAVEMILL) export BACKEND=$* CAPACITY=$(CAPACITY) ORDERING=relaxed NAME=work \
		TO="$$(mkdir -p $(DIR) && cd $(DIR) && pwd)/$*.h" >/dev/null
	@touch $@

$(DIR)/search_%.o: search.c search.h graph.h $(DIR)/%.h
	$(GPUCC) $(LANGUAGE) -std=c++17 -O3 $(GPUFLAGS) -include $(DIR)/$*.h -DSEARCH=search_$* -c $< -o $@

$(DIR)/%.o: %.c search.h graph.h
	@mkdir -p $(DIR)
	$(CC) -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra $(CFLAGS) -D'QUEUES=$(foreach queue,$(QUEUES),QUEUE($(queue)))' -c $< -o $@

$(DIR)/bfs: $(addprefix $(DIR)/,main.o graph.o matrix_market.o $(QUEUES:%=search_%.o))
	$(if $(QUEUES),$(GPUCC),$(CC)) $^ -o $@

clean:
	rm -rf $(BUILD)
