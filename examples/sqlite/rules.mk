# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# SQLite, by its own configure and make, which first put sqlite3.c together
# with tclsh and a few programs for this machine.

SQLITE = $(UPSTREAM)/sqlite
INCLUDES += $(CURDIR)/plain/sqlite

%/sqlite/libsqlite3.a: $(COMPILER) $(SQLITE)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(call IN,sqlite)" CFLAGS="-O2 -w" CPPFLAGS= LDFLAGS= \
	  BUILD_CC=$(HOST_CC) BUILD_CFLAGS=-w $(ARCHIVERS) $(SQLITE)/configure \
	  --host=riscv64-linux-musl --disable-shared --disable-tcl --disable-readline \
	  >configure.out 2>&1 || { cat configure.out; exit 1; }
	MAKEFLAGS= CROSS_BUILDING=yes $(MAKE) -s -C $(@D) libsqlite3.la >$(@D)/make.out 2>&1 \
	  || { cat $(@D)/make.out; exit 1; }
	cp $(@D)/.libs/libsqlite3.a $@

WITH_SQLITE = -I$(@D)/sqlite $(call PROFILE,sqlite) $(@D)/sqlite/libsqlite3.a
SQLITE_PARTS = $(TOOLCHAIN) $(call PROFILE_FILES,sqlite)
GRANT_DATA = $(if $(BOX),-Xlinker --lbox-policy=$(EXAMPLES)sqlite/data.yaml)

libraries: $(foreach side,boxed plain,$(side)/words $(side)/speedtest1) \
  boxed/speedtest1-inside

boxed/words.c: $(EXAMPLES)sqlite/words.c $(MANUAL)/sqlite.md
	$(call CHANGE,sqlite)

boxed/words: boxed/words.c boxed/sqlite/libsqlite3.a $(SQLITE_PARTS)
	$(LINK) $(WITH_SQLITE) $(GRANT_DATA)

plain/words: $(EXAMPLES)sqlite/words.c plain/sqlite/libsqlite3.a $(TOOLCHAIN)
	$(LINK) $(WITH_SQLITE)

# SQLite's own benchmark: as an application, and with all of it in the compartment.
%/speedtest1.o: $(SQLITE)/test/speedtest1.c %/sqlite/libsqlite3.a $(SQLITE_PARTS)
	$(LINK) -c -w -I$(@D)/sqlite -include lbox/sqlite.h

%/speedtest1: %/speedtest1.o
	$(LINK) $(WITH_SQLITE) $(GRANT_DATA)

boxed/speedtest1-inside: $(SQLITE)/test/speedtest1.c boxed/sqlite/libsqlite3.a $(SQLITE_PARTS)
	$(LINK) $(call IN,sqlite) -w -I$(@D)/sqlite $(@D)/sqlite/libsqlite3.a \
	  -Xlinker --lbox-policy=$(PROFILES)/sqlite/policy.yaml $(GRANT_DATA)
