# From the CSVs to answers.

.PHONY: plots best compare import

# In `make -j matrix plots`, these wait for the rows.
plots best compare: | $(filter matrix import,$(MAKECMDGOALS))

plots: ## Draw the charts and the report; RESULTS= names another folder of CSVs
	@sh runners/jobs/lock-folder.sh "$${PLOTS:-$$WORK/plots}" .wavemill-lock $(GEN) plots

best: ## Show the winner of each workload; FORMAT=markdown or latex gives a table, TO= a header of kernels' winners
	@$(GEN) best

compare: ## Show the change from BASE= to NEW=; fails past THRESHOLD= percent slower
	@$(GEN) compare

import: ## Add the rows of FILE=, from another machine or the published harness
	+@$(LOCKED) import
