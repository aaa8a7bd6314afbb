# The examples in other languages. Both run bytecode on the shared library, so neither needs a C compiler of its own.
BINDING_PACKAGES := mono-mcs luajit love
setup: TEST_PACKAGES += $(if $(filter test test-clone,$(MAKECMDGOALS)),$(BINDING_PACKAGES))
WITH_LIBPDA := LD_LIBRARY_PATH='$(abspath $(BUILD)/lib)'
LOVE_GAME := $(addprefix $(BUILD)/love/,main.lua conf.lua pda.lua duel.pda)

.PHONY: csharp love csharp-packages love-packages
csharp: $(BUILD)/csharp/Game.exe libraries ## play examples/csharp on Mono
	@$(WITH_LIBPDA) mono $<
love: $(LOVE_GAME) libraries love-packages ## play examples/love, a duel in LÖVE
	@$(WITH_LIBPDA) love $(BUILD)/love

csharp-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages mono-mcs
love-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages love

$(BUILD)/csharp/Game.exe: examples/csharp/Game.cs bindings/Pda.cs $(wildcard examples/minimal/*.xml) $(BUILD)/pdac | csharp-packages
	$(call say,MCS,$@)$(BUILD)/pdac gen examples/minimal/game.xml --lang csharp -o $(@D) && \
	    mcs -unsafe -warnaserror -out:$@ $(filter %.cs,$^) $(@D)/game.cs

$(BUILD)/love/duel.pda: examples/love/duel.xml $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen $< --bytecode --werror -o $(@D)
$(BUILD)/love/pda.lua: bindings/pda.lua
	$(call say,COPY,$@)cp $< $@
$(BUILD)/love/%.lua: examples/love/%.lua
	$(call say,COPY,$@)cp $< $@

test: libraries amalgamation $(BUILD)/csharp/Game.exe $(LOVE_GAME)

LINT_INCLUDES += $(BUILD)/compat
LINT_HEADERS += $(BUILD)/compat/sampler.h
$(BUILD)/compat/sampler.h: tests/compat/program-1/sampler.xml $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen $< -o $(@D)
