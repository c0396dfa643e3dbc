# Queues for other programs.

.PHONY: export

# Some systems set NAME to the host's name, which is not meant here.
export: ## Write the queue BACKEND= of CAPACITY= as one header, TO=; takes NAME=, ORDERING=
	@$(if $(filter environment,$(origin NAME)),NAME=) $(GEN) export
