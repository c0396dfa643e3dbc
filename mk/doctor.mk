# Whether this machine has what the commands need.

.PHONY: doctor

doctor: ## Name each missing tool, and how to get it
	@sh setup/doctor.sh
