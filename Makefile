# wavemill. `make help` lists the commands; each group of them is one file in mk/.
# Settings go on the command line or in config.mk, and reach gen/ through the environment.

-include config.mk

.DEFAULT_GOAL := help
.SUFFIXES:
MAKEFLAGS += --no-print-directory
.EXPORT_ALL_VARIABLES:

WAVEMILL_GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command line,$(origin $(name))),$(name)))
# What is given on the command line is text: Make expands no $(...) in a name or a path.
$(foreach name,$(filter-out %FLAGS %dir,$(.VARIABLES)),$(if $(filter command line,$(origin $(name))),\
	$(eval override $(name) := $$(value $(name)))))
MAKEOVERRIDES =

MATRIX ?= gen/matrix.lua
WORK ?= .
ifndef LUA
LUA := $(shell for lua in lua5.5 lua5.4 lua5.3 lua; do command -v $$lua && break; done)
endif

unexport GEN
GEN = $(if $(LUA),"$$LUA",$(error Lua 5.3 or later is missing; `make doctor` says how to get it)) \
	gen/main.lua

# Some systems set these for purposes of their own, so the environment's do not count.
unexport OWN_NAMES
OWN_NAMES = $(foreach name,NAME FAMILY,$(if $(filter environment,$(origin $(name))),$(name)=))

include $(sort $(wildcard mk/*.mk))

.PHONY: help
help: ## List the commands
	@echo '$(if $(value WAVEMILL_CWD),wavemill,make) COMMAND [MATRIX=file] [PLATFORM=nvidia|amd|cpu] [WORK=dir]'; echo
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1 \2/p' Makefile mk/*.mk | sort | \
		while read -r name text; do printf '  %-12s %s\n' "$$name" "$$text"; done
