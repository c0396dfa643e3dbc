# Headers for other programs.

.PHONY: export

export: ## Write BACKEND=, or FAMILY=, as one header, TO=; takes NAME=, and the compiled axes in upper case
	@$(OWN_NAMES) $(GEN) export
