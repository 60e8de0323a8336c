# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Instructions that libpng's profile adds. From the repository's top folder:
#   make -s -C build/examples -f $PWD/bench/png.mk

BENCH := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(BENCH)../examples/Makefile

FILES = $(UPSTREAM)/llvm/clang/docs/DriverArchitecture.png \
  $(UPSTREAM)/llvm/llvm/docs/Phabricator_premerge_unit_tests.png \
  $(LIBPNG)/pngtest.png $(LIBPNG)/contrib/pngsuite/basn2c08.png
.DEFAULT_GOAL = png-costs
.PHONY: png-costs

png-costs: plain/count-png boxed/count-png
	for file in $(FILES); do basename $$file && \
	  for program in $^; do $(LBOX)/bin/lbox-run --count $$program $$file >$$program.out || exit; done; \
	  paste $(^:=.out) | awk -F '\t' '{ printf "  %-28s %11d %+6.1f%%\n", $$1, $$2, 100 * ($$4 / $$2 - 1) }'; \
	done

%/count-png: $(BENCH)png.c $(PNG_ARCHIVES) $(TOOLCHAIN) $(call PROFILE_FILES,png)
	$(LINK) $(WITH_PNG)
