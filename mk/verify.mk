# Correctness, apart from any timing.

.PHONY: verify lincheck

verify: ## Check the queues in depth; takes BACKEND=, SEED=, SCHEDULES=, OPERATIONS=, MUTANT=
	+@$(LOCKED) verify

lincheck: ## Check the history in FILE= for linearizability; takes CAPACITY=
	+@$(DISARM) $(GEN) lincheck
