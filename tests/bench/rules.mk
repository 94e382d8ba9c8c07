# make bench   times the workloads of docs/performance.md, with BENCH_OPTIONS such as "--device cpu".

.PHONY: bench
bench: $(BUILD)/ldpcsim
	@sh tests/bench/table.sh $< $(BENCH_OPTIONS)
