# A long run of the benchmarks' battle.
SOAK_TICKS ?= 10000000

$(BUILD)/soak: tests/soak/soak.c $(BUILD)/bench/w3.c $(BUILD)/libpda.a
	$(call say,CC,$<)$(CC) $(CFLAGS) $(LDFLAGS) -Iruntime/include -I$(BUILD)/bench -o $@ $^

.PHONY: soak
soak: $(BUILD)/soak ## play SOAK_TICKS ticks (ten million), watching memory and handles
	@$< $(SOAK_TICKS)
