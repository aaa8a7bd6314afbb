# The program that invents tables and input streams, for tests/scripts/random.sh.
PROPERTY_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/property/*.c))

$(BUILD)/random-tables: $(PROPERTY_OBJECTS) $(filter-out %/main.o,$(TOOL_OBJECTS)) $(RUNTIME_OBJECTS)
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS)

test-programs: $(BUILD)/random-tables

-include $(PROPERTY_OBJECTS:.o=.d)
$(PROPERTY_OBJECTS): | $(filter setup,$(MAKECMDGOALS))
