# make curves   repeats every experiment of $LDPCSIM_TEST_DATA/curves.tsv, with CURVE_OPTIONS such
#               as "--device gpu", and prints a verdict for each. curves.sh says how to run it
#               without make.

.PHONY: curves
curves: $(BUILD)/ldpcsim
	@sh tests/regression/curves.sh $< \
	    "$${LDPCSIM_TEST_DATA:?must name the folder of curves.tsv}/curves.tsv" $(CURVE_OPTIONS)
