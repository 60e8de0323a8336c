# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# expat, by its own CMake with our toolchain file.

EXPAT = $(UPSTREAM)/expat/expat
expat_HEADERS = $(EXPAT)/lib
expat_ARCHIVES = %/expat/libexpat.a
$(eval $(call PROFILE,expat,xmlstat))

libraries: boxed/expat/tests/runtests $(foreach side,boxed plain, \
  $(addprefix $(side)/,xmlwf xml-elements xml-outline))

# Debian's security fixes need these two to be 1, as Debian's own build has them.
# CMake would define XML_DTD as nothing, so its option for that is off.
EXPAT_DEFINES = -DXML_DTD=1 -DXML_GE=1

%/expat/libexpat.a: $(COMPILER) $(EXPAT)/CMakeLists.txt
	$(call RUN_CMAKE,expat,$(EXPAT),$(@D),-DCMAKE_C_FLAGS='-O2 $(EXPAT_DEFINES)' \
	  -DEXPAT_DTD=OFF -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_DOCS=OFF)
	MAKEFLAGS= $(MAKE) -s -C $(@D) expat >>$(@D)/cmake.out

# CMake does not know that a new runtime calls for a new link.
boxed/expat/tests/runtests: boxed/expat/libexpat.a $(TOOLCHAIN)
	rm -f $@ && MAKEFLAGS= $(MAKE) -s -C $(<D) runtests >>$(<D)/cmake.out

# expat's own programs, unchanged, in the root.
%/xmlwf: $(EXPAT)/xmlwf/xmlwf.c $(expat_NEEDS)
	$(LINK) $(addprefix $(<D)/,xmlfile.c codepage.c unixfilemap.c) $(EXPAT_DEFINES) \
	  -include $(@D)/expat/expat_config.h -include lbox/expat.h -I$(@D)/expat $(call WITH,expat)

%/xml-elements: $(EXPAT)/examples/elements.c $(expat_NEEDS)
	$(LINK) -include lbox/expat.h $(call WITH,expat)

%/xml-outline: $(EXPAT)/examples/outline.c $(expat_NEEDS)
	$(LINK) -include lbox/expat.h $(call WITH,expat)
