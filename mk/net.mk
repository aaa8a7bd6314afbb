# The test and the benchmarks of rollback and networking. Only the test needs ENet.
SKIRMISH := $(addprefix tests/unit/,skirmish.c ledger.c wire.c)

$(BUILD)/net/skirmish.c: tests/net/skirmish.xml $(BUILD)/pdac
	$(call say,GEN,$<)$(BUILD)/pdac gen $< -o $(@D)

$(BUILD)/net/enet-%: tests/net/enet_%.c runtime/transports/enet/pda_enet.c $(SKIRMISH) $(BUILD)/net/skirmish.c \
    $(BUILD)/libpda.a | enet-setup
	$(call say,CC,$<)$(CC) $(RUNTIME_FLAGS) -D_XOPEN_SOURCE=700 $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lenet -pthread

.PHONY: enet-setup
enet-setup:
	@tools/install-packages libenet-dev

test: $(BUILD)/net/enet-end $(BUILD)/net/enet-farewell
$(BUILD)/tidy/runtime/transports/enet/pda_enet.c.ok: | enet-setup

$(BENCH)/rollback: tests/bench/rollback.c tests/bench/pushdown.c $(BENCH)/w2.c $(BENCH)/w3.c $(BUILD)/libpda.a
	$(call say,CC,$<)$(CC) $(BENCH_FLAGS) -Iruntime/include -Iruntime -I$(BENCH) -o $@ $^ -pthread

$(BENCH)/network: tests/bench/network.c tests/bench/pushdown.c $(SKIRMISH) $(BENCH)/w3.c $(BUILD)/libpda.a
	$(call say,CC,$<)$(CC) $(BENCH_FLAGS) -Iruntime/include -Iruntime -I$(BENCH) -o $@ $^ -pthread

bench: $(BENCH)/rollback $(BENCH)/network
