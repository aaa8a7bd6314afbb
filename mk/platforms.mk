# One battle of a frozen roster must give the same hashes and the same save on every platform.
# After a deliberate change to the rules of play or to saves, copy platforms/gcc-O0.result to `expected`.
PLATFORM_PACKAGES := clang lld gcc-12-multilib gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
    gcc-mingw-w64-x86-64-win32 $(if $(shell command -v node),,nodejs)
PLATFORMS := $(BUILD)/platforms
CONTEST_PARTS := $(wildcard runtime/core/*.c $(patsubst %,runtime/addons/%/*.c,bound bytes debug image select snapshot))
CONTEST := tests/platforms/contest.c $(PLATFORMS)/battle.c
HOSTED_CONTEST := $(CONTEST) tests/platforms/main.c

# How each is built, and what runs it. The runtime is compiled as one file, which is the quickest.
PLATFORM_NAMES := gcc-O0 gcc-O3 clang-O0 clang-O3 x86-32 aarch64 wasm32
compile_gcc-O0 := gcc -O0
compile_gcc-O3 := gcc -O3
compile_clang-O0 := clang -O0
compile_clang-O3 := clang -O3
compile_x86-32 := gcc -m32 -O0 -idirafter /usr/include/x86_64-linux-gnu
compile_aarch64 := aarch64-linux-gnu-gcc -O0 -static
compile_wasm32 := clang --target=wasm32 -O1 -ffreestanding -nostdlib -mbulk-memory -Wl,--no-entry,--stack-first \
    $(patsubst %,-Xlinker --export=contest_%,play hash event_hash event_count save save_size)
run_aarch64 := qemu-aarch64
run_wasm32 := node tests/platforms/main.mjs
PLATFORM_FLAGS := -std=c11 -Wall -Wextra -Wpedantic -Werror -I$(PLATFORMS) -I$(PLATFORMS)/runtime

.PHONY: test-platforms platform-packages
test-platforms: $(PLATFORM_NAMES:%=$(PLATFORMS)/%.same) $(PLATFORMS)/windows.exe ## play one battle on every platform, and compare
	@echo 'The same on $(PLATFORM_NAMES). Built for Windows.'

platform-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages $(PLATFORM_PACKAGES)

$(PLATFORMS)/battle.c $(PLATFORMS)/battle.h &: $(wildcard tests/compat/battle-1/*.xml tests/compat/battle-1/*/*.xml) $(BUILD)/pdac
	$(call say,GEN,$(PLATFORMS)/battle.c)$(BUILD)/pdac gen tests/compat/battle-1/battle.xml -o $(PLATFORMS)

$(PLATFORMS)/runtime/pda.c: $(AMALGAMATION)/pda.c
	$(call say,GEN,$@)packaging/amalgamate $(@D) $(CONTEST_PARTS)

$(PLATFORM_NAMES:%=$(PLATFORMS)/%): $(PLATFORMS)/%: $(HOSTED_CONTEST) tests/platforms/contest.h $(PLATFORMS)/runtime/pda.c | platform-packages
	$(call say,BUILD,$@)$(compile_$*) $(PLATFORM_FLAGS) -o $@ $(if $(filter wasm32,$*),$(CONTEST),$(HOSTED_CONTEST)) \
	    $(PLATFORMS)/runtime/pda.c

$(PLATFORMS)/%.same: $(PLATFORMS)/% tests/compat/battle-1/expected tests/platforms/main.mjs
	$(call say,PLAY,$<)$(run_$*) $< $<.save >$<.result && echo "save $$(sha256sum <$<.save | cut -c -64)" >>$<.result && \
	    diff tests/compat/battle-1/expected $<.result && touch $@

# With the whole runtime, add-ons and all.
$(PLATFORMS)/windows.exe: $(HOSTED_CONTEST) $(AMALGAMATION)/pda.c | platform-packages
	$(call say,BUILD,$@)x86_64-w64-mingw32-gcc -I$(AMALGAMATION) $(PLATFORM_FLAGS) -o $@ $^

LINT_INCLUDES += $(PLATFORMS)
LINT_HEADERS += $(PLATFORMS)/battle.h
