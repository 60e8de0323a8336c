# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# SQLite, by its own configure and make, which first put sqlite3.c together
# with tclsh and a few programs for this machine.

SQLITE = $(UPSTREAM)/sqlite
GRANT_DATA = $(if $(BOX),-Xlinker --lbox-policy=$(EXAMPLES)sqlite/data.yaml)
sqlite_HEADERS = %/sqlite
sqlite_ARCHIVES = %/sqlite/libsqlite3.a
$(eval $(call PROFILE,sqlite,words,$$(GRANT_DATA)))

%/sqlite/libsqlite3.a: $(COMPILER) $(SQLITE)/configure
	rm -rf $(@D) && mkdir -p $(@D)
	cd $(@D) && CC="$(CLANG) $(call IN,sqlite)" CFLAGS="-O2 -w" CPPFLAGS= LDFLAGS= \
	  BUILD_CC=$(HOST_CC) BUILD_CFLAGS=-w $(ARCHIVERS) $(SQLITE)/configure \
	  --host=riscv64-linux-musl --disable-shared --disable-tcl --disable-readline \
	  >configure.out 2>&1 || { cat configure.out; exit 1; }
	MAKEFLAGS= CROSS_BUILDING=yes $(MAKE) -s -C $(@D) libsqlite3.la >$(@D)/make.out 2>&1 \
	  || { cat $(@D)/make.out; exit 1; }
	cp $(@D)/.libs/libsqlite3.a $@

libraries: boxed/speedtest1 plain/speedtest1 boxed/speedtest1-inside

# SQLite's own benchmark: as an application, and with all of it in the compartment.
%/speedtest1.o: $(SQLITE)/test/speedtest1.c $(sqlite_ARCHIVES) $(sqlite_FILES)
	$(LINK) -c -w $(call HEADERS_OF,sqlite) -include lbox/sqlite.h

%/speedtest1: %/speedtest1.o $(sqlite_NEEDS)
	$(LINK) $(call WITH,sqlite) $(GRANT_DATA)

boxed/speedtest1-inside: $(SQLITE)/test/speedtest1.c boxed/sqlite/libsqlite3.a $(sqlite_FILES)
	$(LINK) $(call IN,sqlite) -w $(call LIBRARY,sqlite) $(call POLICY,sqlite) $(GRANT_DATA)
