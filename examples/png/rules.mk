# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# libpng by its own CMake, and a copy of zlib for the same compartment.

LIBPNG = $(UPSTREAM)/libpng
png_HEADERS = $(LIBPNG) %/png
png_ARCHIVES = %/png/libpng16.a %/png-zlib/libz.a
$(eval $(call PROFILE,png,pngflip))

%/png-zlib/libz.a: $(COMPILER) $(ZLIB)/configure
	$(call BUILD_ZLIB,png)

%/png/libpng16.a: %/png-zlib/libz.a $(LIBPNG)/CMakeLists.txt
	$(call RUN_CMAKE,png,$(LIBPNG),$(@D),-DCMAKE_C_FLAGS=-O2 -DPNG_SHARED=OFF \
	  -DZLIB_LIBRARY=$(abspath $<) -DZLIB_INCLUDE_DIR=$(ZLIB))
	MAKEFLAGS= cmake --build $(@D) >$(@D)/make.out

# libpng's own tests: whole in the compartment, and in the root with the glue.
PNG_TESTS = pngtest pnggetset pngimage pngstest pngunknown
PNG_TEST = mkdir -p $(@D) && $(CLANG) -O1 -w -I$(ZLIB) \
  -o $@ $(wildcard $(LIBPNG)/$*.c $(LIBPNG)/contrib/libtests/$*.c)

boxed/png-whole/%: $(subst %,boxed,$(png_ARCHIVES)) $(TOOLCHAIN)
	$(PNG_TEST) -flattice-box=png $(call LIBRARY,png)

boxed/png-root/%: $(subst %,boxed,$(png_NEEDS))
	$(PNG_TEST) -flattice-box $(call WITH,png)

libraries: boxed/png-whole/pngvalid \
  $(PNG_TESTS:%=boxed/png-whole/%) $(PNG_TESTS:%=boxed/png-root/%)
