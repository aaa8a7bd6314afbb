# What is handed to others: the source, a Debian package, and the runtime as one file. All land in the build folder.
DIST := pushdown-$(VERSION)
AMALGAMATION := $(BUILD)/amalgamation

.PHONY: test-clone dist deb deb-packages amalgamation
dist: ## pack the source as pushdown-VERSION.tar.gz
	@mkdir -p $(BUILD) && packaging/tarball $(DIST) $(BUILD)/$(DIST).tar.gz && echo $(BUILD)/$(DIST).tar.gz

deb-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages dpkg-dev
deb: installed-parts deb-packages ## make a Debian package
	@packaging/deb '$(BUILD)' $(VERSION)

amalgamation: $(AMALGAMATION)/pda.c ## write the runtime as one pda.c and one pda.h
$(AMALGAMATION)/pda.c: packaging/amalgamate packaging/amalgamate.awk $(RUNTIME_SOURCES) $(PUBLIC_HEADERS) \
    $(wildcard runtime/core/*.h runtime/addons/*/*.h)
	$(call say,GEN,$@)packaging/amalgamate $(@D) $(RUNTIME_SOURCES)

setup: TEST_PACKAGES += $(if $(filter test test-clone,$(MAKECMDGOALS)),cmake git dpkg-dev man-db)
test-clone: | $(filter setup,$(MAKECMDGOALS)) ## test installing from a clone of the last commit
	@sh tests/install/starter.sh clone
