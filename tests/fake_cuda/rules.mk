# make fake-cuda   builds a stand-in for the CUDA driver and NVRTC, which runs the GPU engine's
#                  kernels on the CPU. It tests their logic, and says nothing of real hardware.
#
#   LD_LIBRARY_PATH=build/fake_cuda/lib CUDA_HOME=build/fake_cuda build/ldpcsim run ... --device gpu
#
# FAKE_CUDA_FAIL=cuMemAlloc:3 makes that function fail from its third call on, with the error code
# FAKE_CUDA_ERROR if that is set. FAKE_CUDA_BYTES sets the GPU's memory, FAKE_CUDA_GPUS the number
# of GPUs, FAKE_CUDA_UUID their identity, and FAKE_NVRTC_VERSION=13.0 the compiler's version.
# FAKE_NVRTC_COPY names a file for a copy of the generated source.

FAKE := $(BUILD)/fake_cuda
FAKE_HEADERS := $(call find,tests/fake_cuda/include,*.h)
# Sanitizers are off, because they cannot follow the switches between stacks.
FAKE_LINK = $(CC) $(LANGUAGE) $(WARNINGS) -Itests -O2 -g -pthread -fPIC -shared

.PHONY: fake-cuda
$(FAKE)/lib/libcuda.so.1 $(FAKE)/lib/libnvrtc.so: | $(DEPS_FIRST)
test: fake-cuda
fake-cuda: $(FAKE)/lib/libcuda.so.1 $(FAKE)/lib/libnvrtc.so $(FAKE_HEADERS:tests/%=$(BUILD)/%)

$(FAKE)/lib/libcuda.so.1: $(addprefix tests/fake_cuda/,driver.c memory.c module.c block.c) \
                          $(wildcard tests/fake_cuda/*.h) tests/fake_cuda/include/processor.h \
                          tests/fake_cuda/rules.mk
	@mkdir -p $(@D)
	$(SAY) CC $@
	$(FAKE_LINK) -Wl,-soname,libcuda.so.1 -o $@ $(filter %.c,$^) -ldl

$(FAKE)/lib/libnvrtc.so: tests/fake_cuda/nvrtc.c
	@mkdir -p $(@D)
	$(SAY) CC $@
	$(FAKE_LINK) -o $@ $<

$(FAKE)/include/%.h: tests/fake_cuda/include/%.h
	@mkdir -p $(@D)
	cp $< $@

# The GPU's headers compile only with a generated source, so `make lint` checks them in a sample
# of each decoder. They differ in precision, schedule and architecture too.
KERNEL_SAMPLES := circulant table general peeling
$(FAKE)/circulant.c: SAMPLE := --precision f16 --bundle 4 --osd 1
$(FAKE)/table.c: SAMPLE := --schedule flooding --modulation 8psk --channel rice --doppler 0.01 \
                           --stall 3
$(FAKE)/general.c: SAMPLE := --rule gallager-b
$(FAKE)/peeling.c: SAMPLE := --channel bec
$(FAKE)/peeling.c: SAMPLE_POINT := --p 0.01
SAMPLE_POINT := --ebn0 9
$(FAKE)/table.c: SAMPLE_TUNING := table=1,architecture=75
$(FAKE)/peeling.c: SAMPLE_TUNING := table=1,calls=1

$(KERNEL_SAMPLES:%=$(FAKE)/%.c): $(BUILD)/ldpcsim fake-cuda
	@rm -f $@
	env -i PATH="$$PATH" LD_LIBRARY_PATH=$(FAKE)/lib CUDA_HOME=$(FAKE) FAKE_NVRTC_COPY=$@ \
	    LDPCSIM_GPU=$(SAMPLE_TUNING) $< run wimax:576:5/6 $(SAMPLE) --device gpu $(SAMPLE_POINT) \
	    --max-frames 1 --no-plot --overwrite -o $(@:.c=.csv) >$(@:.c=.log) 2>&1 || \
	    { cat $(@:.c=.log); false; }

lint: $(if $(filter kernels/% tests/fake_cuda/include/%,$(FILES)),$(KERNEL_SAMPLES:%=tidy-kernel/%))

# One check is left out: offsets on the GPU are 32-bit on purpose, since 64 bits take two registers.
tidy-kernel/%: $(FAKE)/%.c
	$(SAY) TIDY $<
	$(TIDY) $< --checks=-bugprone-implicit-widening-of-multiplication-result \
	    $(LANGUAGE) $(WARNINGS) -Itests/fake_cuda/include -Ikernels \
	    -D__CUDA_ARCH__=$(if $(filter table,$*),750,900)
