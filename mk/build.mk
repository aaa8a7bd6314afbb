# pdac and libpda.
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
RUNTIME_FLAGS := -std=c11 -Iruntime/include -Iruntime
TOOL_FLAGS = $(RUNTIME_FLAGS) -D_XOPEN_SOURCE=700 -DPDAC_SOURCE_DIR='"$(CURDIR)"' -Igenerator -Iviz \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libxml-2.0))
TOOL_FLAGS += -DPDAC_COMMANDS='$(patsubst generator/cli/%.c,COMMAND(%),$(sort $(wildcard generator/cli/*_command.c)))'
TOOL_LIBS = $(shell pkg-config --libs libxml-2.0) -ldl -pthread

# Starts a recipe's line: makes the target's folder, and prints two words in place of the command unless V=1.
say = $(if $(filter 1,$(V)),,@printf '  %-6s %s\n' '$1' '$2'; )mkdir -p $(@D) && $(empty)
archive = $(call say,AR,$@)$(RM) $@ && $(AR) qcs $@ $^

RUNTIME_SOURCES := $(sort $(wildcard runtime/core/*.c runtime/addons/*/*.c))
TOOL_SOURCES := $(sort $(wildcard generator/*/*.c generator/*/*/*.c viz/diagram/*.c))
SCANNERS := $(sort $(wildcard generator/*/*.rl))

RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/obj/%.o)
TOOL_OBJECTS := $(TOOL_SOURCES:%.c=$(BUILD)/obj/%.o) $(SCANNERS:%.rl=$(BUILD)/obj/%.o)

.PHONY: all clean
all: $(BUILD)/pdac $(BUILD)/libpda.a ## build pdac and libpda

$(BUILD)/libpda.a: $(RUNTIME_OBJECTS)
	$(archive)

# Tables that `test --native` compiles are loaded into pdac and call its copy of the runtime, hence -rdynamic.
$(BUILD)/pdac: $(TOOL_OBJECTS) $(RUNTIME_OBJECTS)
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic -o $@ $^ $(TOOL_LIBS)

# Ticks spend their time in the engine that generated C or the interpreter brings, so most of the core is built for size.
OFTEN_RUN := fixed sends sort trigonometry wheel
$(filter-out $(OFTEN_RUN:%=$(BUILD)/obj/runtime/core/%.o),$(filter $(BUILD)/obj/runtime/core/%,$(RUNTIME_OBJECTS))): \
    FOR_SIZE = $(if $(filter -O2 -O3,$(CFLAGS)),-Os)

$(BUILD)/obj/runtime/%.o: runtime/%.c
	$(call say,CC,$<)$(CC) $(RUNTIME_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(FOR_SIZE) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.o: %.c
	$(call say,CC,$<)$(CC) $(TOOL_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

.PRECIOUS: $(BUILD)/ragel/%.c
$(BUILD)/ragel/%.c: %.rl
	$(call say,RAGEL,$<)ragel -F1 -o $@ $<

$(BUILD)/obj/%.o: $(BUILD)/ragel/%.c
	$(call say,CC,$<)$(CC) $(TOOL_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# It lists the commands, so it is built again when one is added.
$(BUILD)/obj/generator/cli/main.o: $(wildcard generator/cli/*_command.c)

clean: ## remove all that was built
	$(RM) -r $(BUILD)

-include $(RUNTIME_OBJECTS:.o=.d) $(TOOL_OBJECTS:.o=.d)
