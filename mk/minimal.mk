# examples/minimal has a Makefile of its own. The lint needs only its generated header.
LINT_INCLUDES += $(BUILD)/minimal
LINT_HEADERS += $(BUILD)/minimal/game.h

$(BUILD)/minimal/game.h: $(wildcard examples/minimal/*.xml) $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen examples/minimal/game.xml -o $(@D)
