# `make demo`: a short fight on the generated C of tables/trio.xml, and the diagrams of those tables.
DEMO := $(BUILD)/demo
DIAGRAMS := $(BUILD)/diagrams
DEMO_TABLES := $(wildcard tables/trio.xml $(patsubst %,tables/%/*.xml,common cindermage rimebow doomaxe))
DEMO_SOURCES := $(wildcard examples/demo/*.c)

LINT_HEADERS += $(DEMO)/trio.h
LINT_INCLUDES += $(DEMO)

# A pattern rule, so that make knows that one run writes both files.
$(DEMO)/%.c $(DEMO)/%.h: tables/%.xml $(DEMO_TABLES) $(BUILD)/pdac
	$(call say,GEN,$<)$(BUILD)/pdac gen $< -o $(DEMO)

$(DEMO)/fight: $(DEMO_SOURCES) $(wildcard examples/demo/*.h) $(DEMO)/trio.c $(DEMO)/trio.h $(BUILD)/libpda.a
	$(call say,LINK,$@)$(CC) -std=c11 -Iruntime/include -I$(DEMO) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) \
	    -o $@ $(filter %.c %.a,$^)

$(DIAGRAMS)/index.html: $(DEMO_TABLES) $(BUILD)/pdac
	$(call say,VIZ,tables/trio.xml)$(BUILD)/pdac viz tables/trio.xml -o $(DIAGRAMS) >/dev/null && touch $@

.PHONY: demo
demo: $(DEMO)/fight $(DIAGRAMS)/index.html ## play a short fight on generated C, and draw its tables
	@echo && $(DEMO)/fight
	@printf '\nThe tables are in tables/trio.xml. For their diagrams, open %s\n' '$(DIAGRAMS)/index.html'

# tests/scripts/demo.sh reads the fight.
test: $(DEMO)/fight
