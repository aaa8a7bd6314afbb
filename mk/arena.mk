# `make arena`: the game in examples/arena. Nothing else needs SDL2 or ENet, so whatever needs this installs them.
ARENA := $(BUILD)/arena-parts
ARENA_PACKAGES := libsdl2-dev libsdl2-ttf-dev libenet-dev fonts-dejavu-core
ARENA_TEST_PACKAGES := xvfb xdotool
ARENA_TABLES := $(wildcard examples/arena/tables/*.xml tables/*.xml tables/*/*.xml)
ARENA_OBJECTS := $(patsubst examples/arena/%.c,$(ARENA)/%.o,$(wildcard examples/arena/*.c)) $(ARENA)/arena.o \
    $(ARENA)/pda_enet.o

ARENA_DEFINES = -DARENA_TABLES_FILE='"$(CURDIR)/examples/arena/tables/arena.xml"' -DARENA_PDAC='"$(abspath $(BUILD))/pdac"'
ARENA_SYSTEM_FOLDERS = $(patsubst -I%,%,$(shell pkg-config --cflags-only-I sdl2 SDL2_ttf libenet 2>/dev/null))
# The game sees the public headers alone.
ARENA_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -Iruntime/include -Iruntime/transports/enet -I$(ARENA) $(ARENA_DEFINES) \
    $(addprefix -isystem ,$(ARENA_SYSTEM_FOLDERS))
arena_compile = $(call say,CC,$<)$(CC) $(ARENA_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -MF $@.d -c $< -o $@

.PHONY: arena arena-packages arena-test-packages
arena: $(BUILD)/arena ## play the game; give it options with ARGS='--stress 10000'
	@$(BUILD)/arena $(ARGS)

arena-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages $(ARENA_PACKAGES)
arena-test-packages: | arena-packages
	@tools/install-packages $(ARENA_TEST_PACKAGES)

# A pattern rule, so that make knows that one run writes both files.
$(ARENA)/%.c $(ARENA)/%.h: examples/arena/tables/%.xml $(ARENA_TABLES) $(BUILD)/pdac
	$(call say,GEN,$<)$(BUILD)/pdac gen $< -o $(ARENA) --werror

$(ARENA_OBJECTS): $(ARENA)/arena.h | arena-packages
$(ARENA)/arena.o: $(ARENA)/arena.c
	$(arena_compile)
$(ARENA)/pda_enet.o: runtime/transports/enet/pda_enet.c
	$(arena_compile)
$(ARENA)/%.o: examples/arena/%.c
	$(arena_compile)

arena_link = $(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs sdl2 SDL2_ttf libenet) -lm
$(BUILD)/arena: $(ARENA_OBJECTS) $(BUILD)/libpda.a
	$(arena_link)

$(ARENA)/play_test.o: tests/arena/play_test.c $(ARENA)/arena.h | arena-packages
	$(arena_compile) -Iexamples/arena -Igenerator
$(ARENA)/play_test: $(ARENA)/play_test.o $(filter-out %/main.o,$(ARENA_OBJECTS)) $(BUILD)/unit/support.a $(BUILD)/libpda.a
	$(arena_link) $(TOOL_LIBS) -lcunit

-include $(ARENA_OBJECTS:=.d) $(ARENA)/play_test.o.d

test: $(BUILD)/arena $(ARENA)/play_test arena-test-packages

LINT_HEADERS += $(ARENA)/arena.h arena-packages
$(BUILD)/tidy/examples/arena/%: private TOOL_FLAGS += $(ARENA_FLAGS)
$(BUILD)/tidy/tests/arena/%: private TOOL_FLAGS += $(ARENA_FLAGS) -Iexamples/arena
