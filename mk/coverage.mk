# Which lines of the runtime the suites and scenarios reach. Unoptimised, the engine would leave out its quick ways.
COVERED := $(BUILD)/covered
LEAST_COVERAGE := 95

.PHONY: coverage
coverage: | $(filter setup,$(MAKECMDGOALS)) ## measure the runtime's line coverage, and fail under 95%
	@tools/install-packages gcovr
	@$(MAKE) --no-print-directory BUILD=$(COVERED) CC=gcc CFLAGS='-Og --coverage' all $(SUITES:%=$(COVERED)/unit/%_test)
	@BUILD='$(COVERED)' LEAST='$(LEAST_COVERAGE)' sh tests/coverage.sh
