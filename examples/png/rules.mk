# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# libpng by its own CMake, and a copy of zlib for the same compartment.

LIBPNG = $(UPSTREAM)/libpng
INCLUDES += $(LIBPNG) $(abspath plain/png)

%/png-zlib/libz.a: $(COMPILER) $(ZLIB)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(call IN,png)" CFLAGS="-O3 -w" CPPFLAGS= LDFLAGS= \
	  $(ARCHIVERS) $(ZLIB)/configure --static >configure.out || { cat configure.out; exit 1; }
	MAKEFLAGS= $(MAKE) -s -C $(@D) libz.a

%/png/libpng16.a: %/png-zlib/libz.a $(LIBPNG)/CMakeLists.txt
	rm -rf $(@D) && mkdir -p $(@D)
	CFLAGS=-O2 LDFLAGS= cmake -S $(LIBPNG) -B $(@D) -G "Unix Makefiles" -Wno-dev \
	  --toolchain $(LBOX)/share/cmake/lbox-toolchain.cmake $(BOX:%=-DLBOX_COMPARTMENT=png) \
	  -DPNG_SHARED=OFF -DZLIB_LIBRARY=$(abspath $<) -DZLIB_INCLUDE_DIR=$(ZLIB) >$(@D)/cmake.out
	MAKEFLAGS= cmake --build $(@D) >$(@D)/make.out

PNG_HEADERS = -I$(LIBPNG) -I$(firstword $(subst /, ,$@))/png
PNG_ARCHIVES = %/png/libpng16.a %/png-zlib/libz.a
WITH_PNG = $(PNG_HEADERS) $(call PROFILE,png) $(subst %,$(@D),$(PNG_ARCHIVES))

boxed/pngflip.c: $(EXAMPLES)png/pngflip.c $(MANUAL)/png.md
	$(call CHANGE,png)

boxed/pngflip: boxed/pngflip.c $(subst %,boxed,$(PNG_ARCHIVES)) $(TOOLCHAIN) $(call PROFILE_FILES,png)
	$(LINK) $(WITH_PNG)

plain/pngflip: $(EXAMPLES)png/pngflip.c $(subst %,plain,$(PNG_ARCHIVES)) $(TOOLCHAIN)
	$(LINK) $(WITH_PNG)

# The glue, compiled once for all the tests.
boxed/png-glue/libglue.a: boxed/png/libpng16.a $(TOOLCHAIN) $(call PROFILE_FILES,png)
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && $(CLANG) $(BOX) $(CFLAGS) -I$(LIBPNG) -I../png -c $(PROFILES)/png/*.c
	$(LBOX)/bin/llvm-ar rc $@ $(@D)/*.o

# libpng's own tests: whole in the compartment, and in the root with the glue.
PNG_TESTS = pngtest pnggetset pngimage pngstest pngunknown
PNG_TEST = mkdir -p $(@D) && $(CLANG) -O1 -w $(PNG_HEADERS) -I$(ZLIB) \
  -o $@ $(wildcard $(LIBPNG)/$*.c $(LIBPNG)/contrib/libtests/$*.c) $(filter boxed/%,$^)

boxed/png-whole/%: $(subst %,boxed,$(PNG_ARCHIVES)) $(TOOLCHAIN)
	$(PNG_TEST) -flattice-box=png

boxed/png-root/%: boxed/png-glue/libglue.a $(subst %,boxed,$(PNG_ARCHIVES))
	$(PNG_TEST) -flattice-box

libraries: boxed/pngflip plain/pngflip boxed/png-whole/pngvalid \
  $(PNG_TESTS:%=boxed/png-whole/%) $(PNG_TESTS:%=boxed/png-root/%)
