# Correctness, apart from any timing.

.PHONY: verify lincheck

verify: ## Check the kernels of MATRIX= for races, or the backends in depth; takes FAMILY=, BACKEND=, SUITE=, MEMORY=, SEED=, SCHEDULES=, OPERATIONS=, MUTANT=
	+@$(OWN_NAMES) $(LOCKED) verify

lincheck: ## Check the history in FILE= for linearizability; takes CAPACITY=
	+@$(DISARM) $(GEN) lincheck
