# Checks the names on the command line first, so that a misspelt setting is not silently ignored.

.PHONY: check-settings

ifneq ($(and $(strip $(WAVEMILL_GIVEN)),$(LUA)),)
# Under another Make, that one's settings look like our own, so only the words typed here count.
ifneq ($(MAKELEVEL),0)
WAVEMILL_GIVEN := $(filter $(WAVEMILL_GIVEN),$(shell tr '\0' '\n' </proc/$$PPID/cmdline | sed -n 's/[:+?]*=.*//p'))
endif
WAVEMILL_COMMANDS := $(filter $(MAKECMDGOALS),$(shell sed -n '/^doctor:/d; s/^\([a-z-]*\):.*[\#][\#] .*/\1/p' mk/*.mk))
$(WAVEMILL_COMMANDS) check-matrix: | check-settings
endif

check-settings:
	@$(GEN) settings
