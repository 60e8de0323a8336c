# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Prints the instructions that each profile adds. From the top folder:
#
#   make -s -C build/examples -f $PWD/bench/profiles/Makefile [NAME]...

BENCH := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(BENCH)../../examples/Makefile

NAMES = zlib expat png sqlite lua mbedtls
.DEFAULT_GOAL = costs
.PHONY: costs $(NAMES)
costs: $(NAMES)
$(NAMES): %: plain/bench-% boxed/bench-%

# $(call COMPARE,program,arguments,title)
define COMPARE
for side in plain boxed; do \
  $(LBOX)/bin/lbox-run --count $$side/$1 $2 >/dev/null 2>$$side/$1.counts \
  || { cat $$side/$1.counts; exit 1; }; \
done
paste plain/$1.counts boxed/$1.counts | awk -F '\t' -v title='$(strip $@ $3)' ' \
  BEGIN { printf "\n%-42s %12s %12s %8s\n", title, "plain", "boxed", "added" } \
  { printf "  %-40s %12.0f %12.0f %+7.1f%%\n", $$1, $$2, $$4, 100 * ($$4 / $$2 - 1) }'

endef
ON_EACH = $(foreach file,$1,$(call COMPARE,bench-$@,$(file),$(notdir $(file))))

zlib: zlib-text
	$(call COMPARE,bench-zlib,zlib-text)

zlib-text: $(addprefix $(ZLIB)/,zlib.h deflate.c inflate.c trees.c)
	cat $^ >$@

expat:
	$(call ON_EACH,$(addprefix $(EXPAT)/../testdata/largefiles/, \
	  recset.xml wordnet_glossary-20010201.rdf nes96.xml))

png:
	$(call ON_EACH,$(UPSTREAM)/llvm/clang/docs/DriverArchitecture.png \
	  $(UPSTREAM)/llvm/llvm/docs/Phabricator_premerge_unit_tests.png \
	  $(LIBPNG)/pngtest.png $(LIBPNG)/contrib/pngsuite/basn2c08.png)

SIZE = 25
sqlite: plain/count-speedtest1 boxed/count-speedtest1
	$(call COMPARE,bench-sqlite)
	$(call COMPARE,count-speedtest1,--size $(SIZE) --memdb,speedtest1)

%/count-speedtest1: $(BENCH)whole.c %/speedtest1.o $(sqlite_NEEDS)
	$(LINK) $(@D)/speedtest1.o $(call WITH,sqlite)

lua:
	$(call COMPARE,bench-lua)

mbedtls:
	$(call COMPARE,bench-mbedtls,$(MBEDTLS)/tests/data_files/server[15].key)
