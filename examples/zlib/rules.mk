# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# zlib, by its own configure and make. Its old-style definitions draw warnings.

INCLUDES += $(ZLIB)
WITH_ZLIB = -I$(@D)/zlib -I$(ZLIB) $(@D)/zlib/libz.a

%/zlib/libz.a: $(COMPILER) $(ZLIB)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(call IN,zlib)" CFLAGS="-O3 -w" CPPFLAGS= LDFLAGS= \
	  $(ARCHIVERS) $(ZLIB)/configure --static >configure.out || { cat configure.out; exit 1; }
	MAKEFLAGS= $(MAKE) -s -C $(@D) libz.a
