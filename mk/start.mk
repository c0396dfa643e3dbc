# Starting points for a user's own files.

.PHONY: init new-kernel new-queue version

init: ## Write a starter gen/matrix.lua in the current folder
	@$(GEN) init

new-kernel: ## Write NAME.cu, its reference and its matrix: a small working kernel to tune
	@$(GEN) new_kernel

new-queue: ## Write templates/queue/NAME.h, a small working queue to start from
	@$(GEN) new_queue

version: ## Print the version
	@echo wavemill $$(cat VERSION) $$(cat REVISION 2>/dev/null)
