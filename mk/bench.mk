# The benchmarks. Pushdown and its peers are built with the same flags; the runtime is the library that `make` builds.
BENCH := $(BUILD)/bench
BENCH_FLAGS := -O2 -g $(if $(filter x86_64,$(shell uname -m)),-march=x86-64-v3)
BENCH_PACKAGES := g++ lua5.4 luajit libboost-dev
BENCH_PROGRAMS := $(addprefix $(BENCH)/,w1_switch w1_switch_prefetch w1_msm w1_pushdown \
    w2_scan w2_wheel w2_wheel_prefetch w2_pushdown w3_pushdown)
LINT_INCLUDES += $(BENCH)
LINT_HEADERS += $(BENCH)/w1.h $(BENCH)/w2.h $(BENCH)/w3.h

$(BENCH)/%.c $(BENCH)/%.h: tests/bench/%.xml $(BUILD)/pdac
	$(call say,GEN,$<)$(BUILD)/pdac gen $< -o $(@D)

$(filter %_pushdown,$(BENCH_PROGRAMS)): $(BENCH)/%_pushdown: tests/bench/%_pushdown.c tests/bench/pushdown.c $(BENCH)/%.c $(BUILD)/libpda.a
	$(call say,CC,$<)$(CC) $(BENCH_FLAGS) -Iruntime/include -I$(BENCH) -o $@ $^ -pthread

$(BENCH)/%.pda: tests/bench/%.xml $(BUILD)/pdac
	$(call say,GEN,$@)$(BUILD)/pdac gen $< --bytecode -o $(@D)/bytecode && cp $(@D)/bytecode/$(@F) $@

$(BENCH)/%_prefetch: tests/bench/%.c
	$(call say,CC,$<)$(CC) $(BENCH_FLAGS) -DPREFETCH -o $@ $<

$(BENCH)/%: tests/bench/%.c
	$(call say,CC,$<)$(CC) $(BENCH_FLAGS) -o $@ $<

$(BENCH)/%: tests/bench/%.cpp | bench-setup
	$(call say,CXX,$<)$(CXX) -std=c++17 -DNDEBUG -DBOOST_ALLOW_DEPRECATED_HEADERS -DBOOST_BIND_GLOBAL_PLACEHOLDERS $(BENCH_FLAGS) -o $@ $<

.PRECIOUS: $(BENCH)/%.c $(BENCH)/%.h
.PHONY: bench bench-quick bench-setup
bench-setup:
	@tools/install-packages $(BENCH_PACKAGES)

bench: $(BENCH_PROGRAMS) $(BENCH)/w1.pda $(BENCH)/w2.pda $(BENCH)/w3.pda | bench-setup ## run all benchmarks, and write build/bench.tsv
	@BUILD='$(BUILD)' tests/bench/run.sh all

bench-quick: $(filter-out %_prefetch %/w3_pushdown,$(BENCH_PROGRAMS)) | bench-setup ## run the headline benchmarks
	@BUILD='$(BUILD)' tests/bench/run.sh quick

-include $(BENCH)/w3.d
