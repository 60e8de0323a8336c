# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Lua, by its own makefile, in a copy. Debian's version of it needs libtool and
# a header that debian/rules writes, and also makes a C++ library, unused here.

lua_HEADERS = %/lua/src
lua_ARCHIVES = %/lua/liblua.a
$(eval $(call PROFILE,lua,luahost,-DLBOX_RECOVER))

libraries: boxed/lua/lua plain/lua/lua

%/lua/liblua.a: $(COMPILER) $(UPSTREAM)/lua/src/Makefile
	rm -rf $(@D) && mkdir -p $(@D) && cp -R $(UPSTREAM)/lua/src $(UPSTREAM)/lua/debian $(@D)
	echo '#define DEB_HOST_MULTIARCH "riscv64-linux-musl"' >$(@D)/src/lua5.4-deb-multiarch.h
	MAKEFLAGS= $(MAKE) -s -C $(@D)/src a lua.o LIBTOOL='libtool --silent --tag=disable-shared' \
	  CC="$(CLANG) $(call IN,lua)" CXX="$(CLANG) -xc++" SYSCFLAGS=-DLUA_USE_POSIX \
	  MYCFLAGS=-O2 MYCXXFLAGS=-w MYLDFLAGS=
	cp $(@D)/src/.libs/liblua.a $@

# The stand-alone interpreter, main and all.
%/lua/lua: %/lua/liblua.a $(TOOLCHAIN)
	$(CLANG) -o $@ $(@D)/src/lua.o $<
