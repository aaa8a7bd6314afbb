# All tests, in the plain build and in one with ASan and UBSan.
SANITIZED := $(BUILD)/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test test-programs sanitized-programs
test-programs: all $(UNIT_PROGRAMS)
sanitized-programs: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory BUILD=$(SANITIZED) CFLAGS='-O1 -g $(SANITIZERS)' test-programs

test: test-programs sanitized-programs ## run every test, also under ASan and UBSan
	@BUILD='$(BUILD)' SANITIZED='$(SANITIZED)' SANITIZERS='$(SANITIZERS)' CC='$(CC)' tests/run.sh
