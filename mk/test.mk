# The tests and the linters.

.PHONY: test lint

test: ## Run the tests; TESTS= names files or folders
	@sh tests/run.sh $(TESTS)

lint: ## Run the linters and the type checks
	@sh tests/lint.sh
