# From the matrix to the CSVs.

.PHONY: matrix generate build list search command prune clean check-matrix

# A `+` line passes -j on to the build, but also runs under `make -n`, `-q` and `-t`, where `:` disarms it.
unexport DISARM LOCKED
DISARM = $(if $(strip $(foreach flag,n q t,$(findstring $(flag),$(firstword -$(MAKEFLAGS))))),:)
LOCKED = $(DISARM) sh runners/jobs/lock-folder.sh "$$WORK" build/lock $(GEN)

# Runs before the lock is made, so that a mistake in the matrix leaves nothing on disk.
check-matrix:
	@$(GEN) check

matrix: check-matrix ## Generate, build, verify and measure what is missing; write the CSVs
	+@$(LOCKED) matrix

generate: check-matrix ## Write the specialized sources
	+@$(LOCKED) generate

build: check-matrix ## Compile the matrix's sources; ARCH= names the target where there is no GPU
	+@$(LOCKED) build

list: check-matrix ## Show the points, which are done, and the time left
	@$(GEN) list

search: ## Replay the search on the measured space in REPLAY=, and print the rows that it tries
	@$(GEN) search

command: check-matrix ## Build the one point that ONLY= picks, and print its command for a profiler
	+@$(LOCKED) command

prune: check-matrix ## Delete the binaries that the matrix does not need, never results
	+@$(LOCKED) prune

clean: ## Delete generated sources and binaries, never results
	+@$(LOCKED) clean
