# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# zlib, by its own configure and make. Its old-style definitions draw warnings.

zlib_HEADERS = $(ZLIB)
zlib_ARCHIVES = %/zlib/libz.a
$(eval $(call PROFILE,zlib,gzfile))

# For a program with a side header of its own.
WITH_ZLIB = -I$(@D)/zlib $(call LIBRARY,zlib)

# $(call BUILD_ZLIB,compartment)
define BUILD_ZLIB
rm -rf $(@D) && mkdir -p $(@D)
cd $(@D) && CC="$(CLANG) $(call IN,$1)" CFLAGS="-O3 -w" CPPFLAGS= LDFLAGS= \
  $(ARCHIVERS) $(ZLIB)/configure --static >configure.out || { cat configure.out; exit 1; }
MAKEFLAGS= $(MAKE) -s -C $(@D) libz.a
endef

%/zlib/libz.a: $(COMPILER) $(ZLIB)/configure
	$(call BUILD_ZLIB,zlib)
