# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Builds the benchmarks into the current folder, as the examples are built.

BENCH := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(BENCH)../examples/Makefile

CFLAGS += -I$(BENCH)..
.DEFAULT_GOAL = benchmarks
.PHONY: benchmarks

benchmarks: $(foreach side,boxed plain,$(addprefix $(side)/, \
  calls calls-threads holder holder-threads start zlib-copied zlib-in-place \
  count-compress)) $(addprefix boxed/scale-,2.o 25.o 252.o)

%/calls-threads %/holder-threads: DEFINES = -DTHREADS
%/zlib-in-place: DEFINES = -DIN_PLACE

boxed/calls boxed/calls-threads plain/calls plain/calls-threads: \
    $(addprefix $(BENCH),calls.c caller.c callee.c calls.h) $(TOOLCHAIN) $(HEADERS)
	mkdir -p $(@D)
	$(CLANG) $(BOX:%=%=caller) $(CFLAGS) -c $(BENCH)caller.c -o $@-caller.o
	$(CLANG) $(BOX:%=%=callee) $(CFLAGS) -c $(BENCH)callee.c -o $@-callee.o
	$(LINK) $(DEFINES) $@-caller.o $@-callee.o \
	  $(BOX:%=-Wl,--lbox-policy=$(BENCH)policy.yaml)

boxed/holder boxed/holder-threads plain/holder plain/holder-threads: \
    $(addprefix $(BENCH),holder.c callee.c calls.h) $(TOOLCHAIN) $(HEADERS)
	mkdir -p $(@D)
	$(CLANG) $(BOX:%=%=callee) $(CFLAGS) -c $(BENCH)callee.c -o $@-callee.o
	$(CLANG) $(BOX:%=%=caller) $(CFLAGS) $(DEFINES) $< $@-callee.o -o $@

boxed/scale-%.o: $(BENCH)scale.c $(BENCH)many.h $(TOOLCHAIN) $(HEADERS)
	mkdir -p $(@D)
	$(CLANG) $(BOX) $(CFLAGS) -DNAMES=NAMES_$* -c $< -o $@

%/start: $(BENCH)start.c $(TOOLCHAIN) $(HEADERS)
	$(LINK)

%/zlib-copied: $(BENCH)zlib.c %/zlib/libz.a $(HEADERS)
	$(LINK) $(WITH_ZLIB)

%/zlib-in-place: $(BENCH)zlib.c %/zlib/libz.a $(HEADERS)
	$(LINK) $(DEFINES) $(WITH_ZLIB)
