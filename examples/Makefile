# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Builds the examples into the current folder: boxed/ with compartments, plain/
# without, and host/ for this machine. See README.md.

EXAMPLES := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
LBOX = $(abspath $(EXAMPLES)../build)
ZLIB = $(LBOX)/upstream/zlib
HOST_CC = clang-15

CLANG = $(LBOX)/bin/clang
CFLAGS = -O2 -Wall -Wextra
# Whatever was built with an older toolchain is built again.
TOOLCHAIN = $(CLANG) $(LBOX)/bin/ld.lld $(LBOX)/sysroot/include/lbox.h \
  $(addprefix $(LBOX)/sysroot/lib/,libc.a lbox-root.o lbox-guest.o)
HEADERS = $(wildcard $(EXAMPLES)*/*.h)

# The only difference between the two builds.
boxed/%: BOX = -flattice-box
boxed/%: BOX_ZLIB = -flattice-box=zlib

.PHONY: examples
.DELETE_ON_ERROR:
.SECONDARY:

examples: host/zpack $(foreach side,boxed plain, \
  $(addprefix $(side)/,zpack parser count-compress count-gate))

# zlib, by its own configure and make. Its old-style definitions draw warnings.
%/zlib/libz.a: $(TOOLCHAIN) $(ZLIB)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(BOX_ZLIB)" CFLAGS="-O3 -w" CPPFLAGS= LDFLAGS= \
	  AR=$(LBOX)/bin/llvm-ar RANLIB=$(LBOX)/bin/llvm-ranlib \
	  $(ZLIB)/configure --static >configure.out || { cat configure.out; exit 1; }
	MAKEFLAGS= $(MAKE) -s -C $(@D) libz.a

LINK = mkdir -p $(@D) && $(CLANG) $(BOX) $(CFLAGS) -o $@ $<
WITH_ZLIB = -I$(@D)/zlib -I$(ZLIB) $(@D)/zlib/libz.a

%/zpack: $(EXAMPLES)zlib/zpack.c %/zlib/libz.a $(HEADERS)
	$(LINK) $(WITH_ZLIB)

%/count-compress: $(EXAMPLES)count/compress.c %/zlib/libz.a $(HEADERS)
	$(LINK) $(WITH_ZLIB)

%/count-gate: $(EXAMPLES)count/gate.c $(TOOLCHAIN) $(HEADERS)
	$(LINK)

%/parser: $(EXAMPLES)parser/parser.c $(TOOLCHAIN)
	$(LINK)

# The same source, with the host's compiler and the host's zlib.
host/zpack: $(EXAMPLES)zlib/zpack.c $(LBOX)/sysroot/include/lbox.h $(HEADERS)
	mkdir -p host && cp $(LBOX)/sysroot/include/lbox.h host
	$(HOST_CC) $(CFLAGS) -Ihost -o $@ $< -lz
