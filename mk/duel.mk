# The games in tests/duel are built by the scripts that run them. The lint needs only their generated header.
LINT_INCLUDES += $(BUILD)/duel
LINT_HEADERS += $(BUILD)/duel/duel.h

$(BUILD)/duel/duel.h: tests/compat/recording-1/duel.xml $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen $< -o $(@D)
