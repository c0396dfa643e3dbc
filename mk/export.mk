# Headers for other programs.

.PHONY: export

export: ## Write BACKEND=, or FAMILY= (a tuned operation's name too), as one header, TO=; takes NAME=, and the compiled axes in upper case
	@$(OWN_NAMES) $(GEN) export
