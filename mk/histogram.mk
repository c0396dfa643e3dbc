# The tuned histogram, on a user's own samples.

.PHONY: histogram

histogram: ## Count the samples in FILE= of TYPE= into BINS= from LOWER= to UPPER=, or between LEVELS=; takes COLUMN=
	+@$(LOCKED) histogram
