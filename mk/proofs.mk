# The program that holds the prover to plain enumeration, for tests/scripts/enumerate.sh.
ENUMERATE_OBJECT := $(BUILD)/obj/tests/proofs/enumerate.o

$(BUILD)/enumerate: $(ENUMERATE_OBJECT) $(filter-out %/main.o,$(TOOL_OBJECTS)) $(RUNTIME_OBJECTS)
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS)

test-programs: $(BUILD)/enumerate

-include $(ENUMERATE_OBJECT:.o=.d)
$(ENUMERATE_OBJECT): | $(filter setup,$(MAKECMDGOALS))
