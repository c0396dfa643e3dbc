# Builds $(NAME).cu on a worklist that is exported with $(ORDER), and runs it with $(ARGUMENTS).

WAVEMILL ?= ../..
PLATFORM ?= nvidia
BUILD ?= build

ifeq ($(PLATFORM),amd)
ARCH ?= gfx90a
GPUCC = hipcc --offload-arch=$(ARCH)
else
ARCH ?= native
GPUCC = nvcc -arch=$(ARCH)
endif

DIR = $(BUILD)/$(ARCH)-$(ORDER)
OBJECTS = $(addprefix $(DIR)/,$(NAME).o $(notdir $(SOURCES:.c=.o)))
vpath %.c $(sort $(dir $(SOURCES)))

.PHONY: run program clean

run: program
	@$(DIR)/$(NAME) $(ARGUMENTS)

program: $(DIR)/$(NAME)

$(DIR)/work.h: $(wildcard $(WAVEMILL)/templates/*/*.h $(WAVEMILL)/templates/*/*/*)
	@MAKEFLAGS= $(MAKE) -s -C $(WAVEMILL) export FAMILY=worklist ORDER=$(ORDER) PLATFORM=$(PLATFORM) NAME=work \
		TO="$$(mkdir -p $(DIR) && cd $(DIR) && pwd)/work.h" >/dev/null
	@touch $@

$(DIR)/$(NAME).o: $(NAME).cu $(DIR)/work.h $(HEADERS)
	$(GPUCC) -std=c++17 -O3 $(GPUFLAGS) -I$(WAVEMILL) -I$(DIR) -c $< -o $@

$(DIR)/%.o: %.c $(HEADERS)
	@mkdir -p $(DIR)
	$(CC) -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra $(CFLAGS) -I$(WAVEMILL) -c $< -o $@

$(DIR)/$(NAME): $(OBJECTS)
	$(GPUCC) $^ -lm -o $@

clean:
	rm -f $(DIR)/$(NAME) $(DIR)/work.h $(OBJECTS)
	@[ ! -d $(DIR) ] || rmdir --ignore-fail-on-non-empty $(DIR) $(BUILD)
