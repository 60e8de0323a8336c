# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# expat, by its own CMake with our toolchain file.

EXPAT = $(UPSTREAM)/expat/expat
INCLUDES += $(EXPAT)/lib
WITH_EXPAT = -I$(EXPAT)/lib $(call PROFILE,expat) $(@D)/expat/libexpat.a
EXPAT_FILES = $(TOOLCHAIN) $(call PROFILE_FILES,expat)

libraries: boxed/expat/tests/runtests $(foreach side,boxed plain, \
  $(addprefix $(side)/,xmlstat xmlwf xml-elements xml-outline bench-expat))

# Debian's security fixes need these two to be 1, as Debian's own build has them.
# CMake would define XML_DTD as nothing, so its option for that is off.
EXPAT_DEFINES = -DXML_DTD=1 -DXML_GE=1

%/expat/libexpat.a: $(COMPILER) $(EXPAT)/CMakeLists.txt
	rm -rf $(@D) && mkdir -p $(@D)
	CFLAGS='-O2 $(EXPAT_DEFINES)' CXXFLAGS= LDFLAGS= cmake -S $(EXPAT) -B $(@D) \
	  --toolchain $(LBOX)/share/cmake/lbox-toolchain.cmake $(if $(BOX),-DLBOX_COMPARTMENT=expat) \
	  -G 'Unix Makefiles' -DEXPAT_DTD=OFF -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_DOCS=OFF >$(@D)/cmake.out
	MAKEFLAGS= $(MAKE) -s -C $(@D) expat >>$(@D)/cmake.out

# CMake does not know that a new runtime calls for a new link.
boxed/expat/tests/runtests: boxed/expat/libexpat.a $(TOOLCHAIN)
	rm -f $@ && MAKEFLAGS= $(MAKE) -s -C $(<D) runtests >>$(<D)/cmake.out

boxed/xmlstat.c: $(EXAMPLES)expat/xmlstat.c $(MANUAL)/expat.md
	$(call CHANGE,expat)

boxed/xmlstat: boxed/xmlstat.c boxed/expat/libexpat.a $(EXPAT_FILES)
	$(LINK) $(WITH_EXPAT)

plain/xmlstat: $(EXAMPLES)expat/xmlstat.c plain/expat/libexpat.a $(TOOLCHAIN)
	$(LINK) $(WITH_EXPAT)

# expat's own programs, unchanged, in the root.
%/xmlwf: $(EXPAT)/xmlwf/xmlwf.c %/expat/libexpat.a $(EXPAT_FILES)
	$(LINK) $(addprefix $(<D)/,xmlfile.c codepage.c unixfilemap.c) $(EXPAT_DEFINES) \
	  -include $(@D)/expat/expat_config.h -include lbox/expat.h -I$(@D)/expat $(WITH_EXPAT)

%/xml-elements: $(EXPAT)/examples/elements.c %/expat/libexpat.a $(EXPAT_FILES)
	$(LINK) -include lbox/expat.h $(WITH_EXPAT)

%/xml-outline: $(EXPAT)/examples/outline.c %/expat/libexpat.a $(EXPAT_FILES)
	$(LINK) -include lbox/expat.h $(WITH_EXPAT)

%/bench-expat: $(EXAMPLES)../bench/expat.c %/expat/libexpat.a $(EXPAT_FILES)
	$(LINK) $(WITH_EXPAT)
