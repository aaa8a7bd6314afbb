# The CUnit suites: a program for each tests/unit/NAME_test.c. The other C files there are their shared helpers.
SUITES := $(patsubst tests/unit/%_test.c,%,$(sort $(wildcard tests/unit/*_test.c)))
SUITE ?= $(SUITES)
UNIT_PROGRAMS := $(SUITES:%=$(BUILD)/unit/%_test)
UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/unit/*.c))

# From an archive, a suite links only what it uses.
$(BUILD)/unit/support.a: $(filter-out %_test.o,$(UNIT_OBJECTS)) $(filter-out %/main.o,$(TOOL_OBJECTS))
	$(archive)

$(UNIT_PROGRAMS): $(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/unit/support.a $(BUILD)/libpda.a
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic -o $@ $^ $(TOOL_LIBS) -lcunit -lm

.PHONY: unit
unit: $(SUITE:%=$(BUILD)/unit/%_test) ## run the CUnit suites, or with SUITE=NAME one of them
	@status=0; for suite in $^; do echo "$$suite"; $$suite || status=1; done; exit $$status

-include $(UNIT_OBJECTS:.o=.d)
$(UNIT_OBJECTS): | $(filter setup,$(MAKECMDGOALS))
