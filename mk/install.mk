# `make install`. Everything finds the rest by a relative path, so the layout is fixed and the tree can be moved.
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define PDA_VERSION "\(.*\)"/\1/p' runtime/include/pda/pda.h)
SONAME := libpda.so.$(firstword $(subst ., ,$(VERSION)))
PUBLIC_HEADERS := $(sort $(wildcard runtime/include/pda/*.h runtime/include/pda/engine/*.h))
PIC_OBJECTS := $(RUNTIME_SOURCES:%.c=$(BUILD)/pic/%.o)
LIBRARIES := $(BUILD)/lib/libpda.a $(BUILD)/lib/libpda.so.$(VERSION) $(BUILD)/lib/$(SONAME) $(BUILD)/lib/libpda.so
# `make install` takes the workbench along once `make studio` has built it.
INSTALLED_STUDIO := $(if $(wildcard $(BUILD)/pdac-studio)$(filter studio,$(MAKECMDGOALS)),studio)

$(PIC_OBJECTS): | $(filter setup,$(MAKECMDGOALS))
$(BUILD)/pic/%.o: %.c
	$(call say,CC,$< (PIC))$(CC) $(RUNTIME_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -fPIC -fno-semantic-interposition \
	    -MMD -MP -c $< -o $@

# Position-independent too, so that it can go into an engine's plug-in.
$(BUILD)/lib/libpda.a: $(PIC_OBJECTS)
	$(archive)

# The shared library exports what a public header names, and keeps the rest to itself.
$(BUILD)/lib/exports.map: $(BUILD)/lib/libpda.a $(PUBLIC_HEADERS)
	$(call say,GEN,$@)nm -g --defined-only $< | awk 'NF == 3 { print $$3 }' >$@.defined && \
	    { echo '{ global:'; grep -ohw 'pda_[a-z0-9_]*' $(PUBLIC_HEADERS) | sort -u | grep -xFf $@.defined | sed 's/$$/;/'; \
	    echo 'local: *; };'; } >$@

$(BUILD)/lib/libpda.so.$(VERSION): $(PIC_OBJECTS) $(BUILD)/lib/exports.map
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,-Bsymbolic-functions \
	    -Wl,--version-script,$(BUILD)/lib/exports.map -o $@ $(PIC_OBJECTS) -pthread

$(BUILD)/lib/$(SONAME) $(BUILD)/lib/libpda.so: $(BUILD)/lib/libpda.so.$(VERSION)
	@ln -sf $(<F) $@

$(BUILD)/pdac.1: $(BUILD)/pdac packaging/man-page
	$(call say,GEN,$@)packaging/man-page $(BUILD)/pdac >$@

# Lets the game of `pdac new` build against this folder, with nothing installed.
all: $(BUILD)/pda-uninstalled.pc
$(BUILD)/pda-uninstalled.pc: packaging/pda.pc runtime/include/pda/pda.h
	$(call say,GEN,$@){ printf 'includedir=%s\nlibdir=$${pcfiledir}\n' '$(CURDIR)/runtime/include' | sed 's/ /\\ /g'; \
	    sed -e '/^[a-z]*=/d' -e 's/@VERSION@/$(VERSION)/' $<; } >$@

.PHONY: libraries installed-parts install uninstall
libraries: $(LIBRARIES) ## build the static and the shared libpda, in lib/ of the build folder
installed-parts: all $(LIBRARIES) $(BUILD)/pdac.1 $(INSTALLED_STUDIO)

install: installed-parts ## install under PREFIX (/usr/local), below DESTDIR if that is given
	@packaging/install '$(BUILD)' '$(DESTDIR)$(PREFIX)' $(VERSION)
	@echo 'Installed in $(DESTDIR)$(PREFIX)$(if $(INSTALLED_STUDIO),, (without the workbench: `make studio install` adds it))'

uninstall: ## remove what `make install` put there
	@packaging/uninstall '$(DESTDIR)$(PREFIX)'

LINT_INCLUDES += $(BUILD)/starter
LINT_HEADERS += $(BUILD)/starter/rules.h
$(BUILD)/starter/rules.h: examples/starter/rules.xml $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen $< -o $(@D)

-include $(PIC_OBJECTS:.o=.d)
