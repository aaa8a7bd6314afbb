# What the build needs from the system.
BUILD_PACKAGES := gcc libc6-dev pkg-config libxml2-dev ragel graphviz fonts-dejavu-core
TEST_PACKAGES += g++ clang libclang-rt-dev libcunit1-dev libxml2-utils
LINT_PACKAGES += clang-format clang-tidy
# These need none of the tests' packages.
PLAIN_GOALS := all demo install libraries studio arena love csharp deb dist amalgamation soak
# Named alone, `setup` prepares for the tests.
SETUP_GOALS := $(or $(filter-out setup,$(MAKECMDGOALS)),test)

.PHONY: setup help
setup: ## install the Debian packages that are missing, for the other targets named with it
	@tools/install-packages $(BUILD_PACKAGES) $(if $(filter-out $(PLAIN_GOALS),$(SETUP_GOALS)),$(TEST_PACKAGES)) \
	    $(if $(filter lint format,$(MAKECMDGOALS)),$(LINT_PACKAGES))

# With `make -j setup demo`, nothing may be built before that has finished.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(RUNTIME_OBJECTS) $(TOOL_OBJECTS) $(SCANNERS:%.rl=$(BUILD)/ragel/%.c): | setup
endif

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(sort $(filter %.mk,$(MAKEFILE_LIST))) | sort | expand -t 16
