# Formatting, static analysis, and a build in which warnings are errors.
C_FILES = $(sort $(shell find generator runtime viz tests examples -name build -prune -o \
    \( -name '*.[ch]' -o -name '*.cpp' \) -print))
# Folders of generated headers that examples and benchmarks include, and the headers themselves.
LINT_INCLUDES ?=
LINT_HEADERS ?=

.PHONY: lint lint-format lint-tidy lint-warnings format
lint: lint-format lint-tidy lint-warnings ## check formatting, run clang-tidy, and compile with -Werror
format: ## format all C
	@clang-format -i $(C_FILES)

lint-format lint-tidy lint-warnings: | $(filter setup,$(MAKECMDGOALS))
lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

.SECONDEXPANSION:
lint-tidy: $$(patsubst %,$(BUILD)/tidy/%.ok,$$(filter %.c,$$(C_FILES)))
$(BUILD)/tidy/%.ok: % .clang-tidy | $$(LINT_HEADERS) $(filter setup,$(MAKECMDGOALS))
	$(call say,TIDY,$<)clang-tidy --quiet $< -- $(TOOL_FLAGS) $(addprefix -isystem ,$(LINT_INCLUDES)) 2>/dev/null && touch $@

lint-warnings:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/strict CC=clang CFLAGS='-O0 -Werror' all
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/strict-gcc CC=gcc CFLAGS='-O0 -Werror' all
