# From the CSVs to answers.

.PHONY: plots best compare json stale import answer

# In `make -j matrix plots`, these wait for the rows.
plots best compare json: | $(filter matrix import,$(MAKECMDGOALS))

plots: ## Draw the charts and the report; PAPER=1 sizes them for a column, BASELINE= picks the speed-ups' base
	@sh runners/jobs/lock-folder.sh "$${PLOTS:-$$WORK/plots}" .wavemill-lock $(GEN) plots

best: ## Show the winner of each workload; FORMAT=markdown or latex gives a table, TO= a header of kernels' winners
	@$(GEN) best

# For the Python module.
answer:
	@$(GEN) answer

compare: ## Show the change from BASE= to NEW=; fails past THRESHOLD= percent slower
	@$(GEN) compare

json: ## Write the rows as Google Benchmark's JSON, or FORMAT=t4, to the folder TO=
	@$(GEN) json

stale: ## Tell which rows in results/reference, or RESULTS=, are older than their templates; fails if any is
	@$(GEN) stale

import: ## Add the rows of FILE=, from another machine or the published harness
	+@$(LOCKED) import
