# make fake-cuda   builds a stand-in for the CUDA driver and NVRTC, which runs the GPU engine's
#                  kernels on the CPU. It tests their logic, and says nothing of real hardware.
#
#   LD_LIBRARY_PATH=build/fake_cuda/lib CUDA_HOME=build/fake_cuda build/ldpcsim run ... --device gpu
#
# FAKE_CUDA_FAIL=cuMemAlloc:3 makes that function fail from its third call on, FAKE_CUDA_BYTES sets
# the card's memory, and FAKE_NVRTC_MAJOR the compiler's version.

FAKE := $(BUILD)/fake_cuda
FAKE_HEADERS := $(call find,tests/fake_cuda/include,*.h)
# No sanitizers: they cannot follow the switches between stacks.
FAKE_LINK = $(CC) $(LANGUAGE) $(WARNINGS) -Itests -O2 -g -pthread -fPIC -shared

.PHONY: fake-cuda
test: fake-cuda
fake-cuda: $(FAKE)/lib/libcuda.so.1 $(FAKE)/lib/libnvrtc.so $(FAKE_HEADERS:tests/%=$(BUILD)/%)

$(FAKE)/lib/libcuda.so.1: $(addprefix tests/fake_cuda/,driver.c memory.c module.c block.c) \
                          $(wildcard tests/fake_cuda/*.h) tests/fake_cuda/include/processor.h
	@mkdir -p $(@D)
	$(FAKE_LINK) -o $@ $(filter %.c,$^) -ldl

$(FAKE)/lib/libnvrtc.so: tests/fake_cuda/nvrtc.c
	@mkdir -p $(@D)
	$(FAKE_LINK) -o $@ $<

$(FAKE)/include/%.h: tests/fake_cuda/include/%.h
	@mkdir -p $(@D)
	cp $< $@
