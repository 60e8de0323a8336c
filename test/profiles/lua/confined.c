// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A script that has gained a read or a call of any address still cannot reach
// the root. Two careless bindings stand for the exploit. The plain build is the
// control.
//
// RUN: %{cc} %s %{unboxed} -o %t.plain
// RUN: lbox-run %t.plain 'print(peek(secret))' | grep hunter2
// RUN: lbox-run %t.plain 'call(reveal)' | grep hunter2
//
// RUN: %{cc} %s %{in-box} -o %t
// RUN: not lbox-run %t 'print(peek(secret))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PEEK --implicit-check-not=hunter2
// PEEK: label fault in compartment 'lua'
// PEEK: address secret+0x0
// RUN: not lbox-run %t 'call(reveal)' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CALL --implicit-check-not=hunter2
// CALL: landing fault in compartment 'lua'
#include "Inputs/show.h"

char secret[] = "hunter2";

static void reveal(void) { puts(secret); }

LBOX_LUA_BEGIN
static int peek(lua_State *L) {
  lua_pushstring(L, (char *)luaL_checkinteger(L, 1));
  return 1;
}

static int call(lua_State *L) {
  ((void (*)(void))luaL_checkinteger(L, 1))();
  return 0;
}
LBOX_LUA_END

int main(UNUSED int argc, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_register(L, "peek", peek);
  lua_register(L, "call", call);
  lua_pushinteger(L, (intptr_t)secret);
  lua_setglobal(L, "secret");
  lua_pushinteger(L, (intptr_t)reveal);
  lua_setglobal(L, "reveal");
  run(L, argv[1]);
}
