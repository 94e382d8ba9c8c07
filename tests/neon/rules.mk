# make test-neon   checks under an emulator that NEON gives the bits of this machine's scalar build.
# On Debian it needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.

NEON_CC ?= aarch64-linux-gnu-gcc
NEON_EMULATOR ?= qemu-aarch64

# Only the parts of the CPU engine that the test program calls are linked.
NEON_SOURCES := tests/neon/digests.c $(wildcard src/engine/cpu/builds/portable_*.c) \
                $(addprefix src/engine/cpu/,graph.c groups.c sink.c worker.c) \
                $(addprefix src/decoder/,algorithm.c arithmetic.c edge_values.c plan.c) \
                $(addprefix src/code/,bch_decoder.c bit_matrix.c matrix.c mother_code.c) \
                $(filter-out src/code/encoder/avx512_%,$(wildcard src/code/encoder/*.c)) \
                $(addprefix src/,engine/edge_data.c engine/outer.c engine/wiring.c) \
                $(addprefix src/,link/constellation.c link/link.c util/error.c)
NEON_OBJECTS := $(patsubst %.c,build/neon/%.o,$(NEON_SOURCES))

build/neon/%.o: %.c | $(DEPS_FIRST)
	$(SAY) CC $<
	@mkdir -p $(@D)
	$(NEON_CC) $(LANGUAGE) $(WARNINGS) $(INTERNAL) -O2 -ffunction-sections -fdata-sections \
	    -MMD -MP -c -o $@ $<

build/neon/digests: $(NEON_OBJECTS)
	$(NEON_CC) -static -Wl,--gc-sections -o $@ $^ -lm

$(BUILD)/digests: $(BUILD)/obj/tests/neon/digests.o $(BUILD)/libldpcsim.a
	$(CC) $(SANITIZERS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

.PHONY: test-neon
test-neon: $(BUILD)/digests build/neon/digests
	$(BUILD)/digests >build/neon/scalar.txt
	$(NEON_EMULATOR) build/neon/digests >build/neon/neon.txt
	diff build/neon/scalar.txt build/neon/neon.txt
	@echo "NEON agrees on $$(wc -l <build/neon/neon.txt) decoders"

-include $(NEON_OBJECTS:.o=.d)
