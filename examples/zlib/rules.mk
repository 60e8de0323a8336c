# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# zlib, by its own configure and make. Its old-style definitions draw warnings.

INCLUDES += $(ZLIB)
WITH_ZLIB = -I$(@D)/zlib -I$(ZLIB) $(@D)/zlib/libz.a

%/zlib/libz.a: $(COMPILER) $(ZLIB)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(call IN,zlib)" CFLAGS="-O3 -w" CPPFLAGS= LDFLAGS= \
	  $(ARCHIVERS) $(ZLIB)/configure --static >configure.out || { cat configure.out; exit 1; }
	MAKEFLAGS= $(MAKE) -s -C $(@D) libz.a

ZLIB_FILES = $(TOOLCHAIN) $(call PROFILE_FILES,zlib)
# The tests share one compilation of the glue.
ZLIB_GLUE = $(patsubst $(PROFILES)/zlib/%.c,boxed/zlib-glue/%.o, \
  $(wildcard $(PROFILES)/zlib/*.c))

libraries: $(ZLIB_GLUE) boxed/gzfile plain/gzfile boxed/bench-zlib plain/bench-zlib

boxed/zlib-glue/%.o: $(PROFILES)/zlib/%.c $(ZLIB_FILES)
	$(LINK) -c -I$(ZLIB)

boxed/gzfile.c: $(EXAMPLES)zlib/gzfile.c $(MANUAL)/zlib.md
	$(call CHANGE,zlib)

boxed/gzfile: boxed/gzfile.c boxed/zlib/libz.a $(ZLIB_FILES)
	$(LINK) $(call PROFILE,zlib) $(WITH_ZLIB)

plain/gzfile: $(EXAMPLES)zlib/gzfile.c plain/zlib/libz.a $(TOOLCHAIN)
	$(LINK) $(WITH_ZLIB)

%/bench-zlib: $(EXAMPLES)../bench/zlib-profile.c %/zlib/libz.a $(ZLIB_GLUE) $(HEADERS)
	$(LINK) $(if $(BOX),$(ZLIB_GLUE)) $(WITH_ZLIB)
