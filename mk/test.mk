# The tests and the linters.

.PHONY: test test-gpu test-rocm lint

test: ## Run the tests; TESTS= names files or folders
	@sh tests/run.sh $(TESTS)

test-gpu: ## Run the checks that need a card; TESTS= names some of tests/gpu/checks/
	@sh tests/gpu/run.sh $(TESTS)

test-rocm: ## Build everything for recent AMD cards with Debian sid's HIP, which it installs in the folder SID=
	@sh setup/in-sid.sh sh tests/run.sh $(or $(TESTS),tests/rocm)

lint: ## Run the linters and the type checks
	@sh tests/lint.sh
