# libFuzzer targets: a program for each tests/fuzz/NAME_fuzz.c. `make fuzz` runs each for FUZZ_SECONDS.
FUZZERS := $(patsubst tests/fuzz/%_fuzz.c,%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
    -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
FUZZ_SECONDS ?= 600

$(BUILD)/fuzz/support.a: $(filter-out $(BUILD)/obj/generator/cli/%,$(TOOL_OBJECTS)) $(RUNTIME_OBJECTS)
	$(archive)

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/fuzz/support.a
	$(call say,LINK,$@)$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(TOOL_LIBS)

.PHONY: fuzzers fuzz
fuzzers: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzzing CC=clang CFLAGS='$(FUZZ_FLAGS)' \
	    $(FUZZERS:%=$(BUILD)/fuzzing/fuzz/%)

fuzz: fuzzers ## fuzz every reader of files and bytes
	@BUILD='$(BUILD)' FUZZ_LIMIT=-max_total_time=$(FUZZ_SECONDS) sh tests/scripts/fuzz.sh

test: fuzzers

-include $(FUZZERS:%=$(BUILD)/obj/tests/fuzz/%_fuzz.d)
