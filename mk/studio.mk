# The workbench: a server beside pdac, and its page. Plain `make` builds neither, and needs none of these packages.
STUDIO_PACKAGES := libmicrohttpd-dev libjansson-dev $(if $(shell command -v npm),,npm)
STUDIO_FLAGS = $(shell pkg-config --cflags libmicrohttpd jansson)
STUDIO_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard viz/workbench/server/*.c)))

# Node finds packages only above a source, so the sources are copied to where the packages are: nothing lands in viz/.
STUDIO_WORK := $(BUILD)/studio
STUDIO_TOOLS := $(STUDIO_WORK)/node_modules/.bin
STUDIO_SOURCES := $(wildcard $(addprefix viz/workbench/,src/* tests/* *.json *.js))

.PHONY: studio studio-packages studio-test-packages lint-studio format-studio
studio: all $(BUILD)/pdac-studio $(STUDIO_WORK)/page/index.html ## add the workbench, `pdac studio`, to the build

# One apt at a time: each of these waits for the one before.
studio-packages: | $(filter setup,$(MAKECMDGOALS))
	@tools/install-packages $(STUDIO_PACKAGES)
studio-test-packages: | studio-packages
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || tools/install-packages chromium

$(STUDIO_OBJECTS): | studio-packages
$(STUDIO_OBJECTS): TOOL_FLAGS += $(STUDIO_FLAGS)
$(BUILD)/pdac-studio: $(STUDIO_OBJECTS) $(filter-out $(BUILD)/obj/generator/cli/%,$(TOOL_OBJECTS)) $(RUNTIME_OBJECTS)
	$(call say,LINK,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS) $$(pkg-config --libs libmicrohttpd jansson)

$(STUDIO_WORK)/packages.ok: viz/workbench/package.json viz/workbench/package-lock.json | studio-packages
	$(call say,NPM,$<)cp $^ $(@D) && cd $(@D) && \
	    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null && touch $(@F)

$(STUDIO_WORK)/sources.ok: $(STUDIO_SOURCES) $(STUDIO_WORK)/packages.ok
	@$(RM) -r $(@D)/src $(@D)/tests && \
	    cp -R viz/workbench/src viz/workbench/tests viz/workbench/*.json viz/workbench/*.js $(@D) && touch $@

$(STUDIO_WORK)/page/index.html: $(STUDIO_WORK)/sources.ok
	$(call say,BUNDLE,$(@D))$(STUDIO_TOOLS)/esbuild $(STUDIO_WORK)/src/main.ts $(STUDIO_WORK)/src/style.css --bundle --minify \
	    --format=esm --target=es2022 --log-level=warning --outdir=$(@D) && cp $(STUDIO_WORK)/src/index.html $@

$(STUDIO_WORK)/tests.mjs: $(STUDIO_WORK)/sources.ok
	$(call say,BUNDLE,$@)$(STUDIO_TOOLS)/esbuild $(STUDIO_WORK)/tests/main.ts --bundle --platform=node --format=esm \
	    --external:playwright-core --log-level=warning --outfile=$@

test: studio studio-test-packages $(STUDIO_WORK)/tests.mjs

$(patsubst $(BUILD)/obj/%.o,$(BUILD)/tidy/%.c.ok,$(STUDIO_OBJECTS)): | studio-packages
lint: lint-studio
lint-studio: $(STUDIO_WORK)/sources.ok
	@$(CC) $(TOOL_FLAGS) $(STUDIO_FLAGS) $(WARNINGS) -Werror -fsyntax-only viz/workbench/server/*.c
	@cd $(STUDIO_WORK) && export PATH="$$PWD/node_modules/.bin:$$PATH" && \
	    tsc && eslint src tests && prettier --log-level=warn --check src tests
format-studio: $(STUDIO_WORK)/packages.ok ## format the workbench's TypeScript
	@$(STUDIO_TOOLS)/prettier --log-level=warn --write viz/workbench/src viz/workbench/tests

-include $(STUDIO_OBJECTS:.o=.d)
