// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// An error that no pcall catches ends a plain program. Here it is a fault of
// the compartment, and so is one that would jump over the root's frames.
//
// RUN: %{cc} %s %{in-box} -o %t
// RUN: not lbox-run %t 2>&1 | FileCheck %s --check-prefix=FATAL
// FATAL: PANIC: unprotected error in call to Lua API (unprotected)
// FATAL-NEXT: lbox: {{.*}}compartment 'lua'
// FATAL-NOT: faulted
//
// RUN: %{cc} -DLBOX_RECOVER %s %{glue-source} %{library} -o %t
// RUN: lbox-run %t 2>&1 | FileCheck %s
#include "Inputs/show.h"

static lua_State *L;

static void start_afresh(void) {
  lbox_t lua = lbox_find("lua");
  printf("faulted %d, ", lbox_is_faulted(lua));
  printf("pcall %d, ", lua_pcall(L, 0, 0, 0));
  printf("reset %d\n", lbox_reset(lua));
  L = luaL_newstate();
}

LBOX_CALLBACK("lua") static void raising_service(void) {
  luaL_error(L, "from a service");
  puts("the service ends");
}

LBOX_CALLBACK("lua") static void careful_service(void) { run(L, "f()"); }

LBOX_LUA_BEGIN
static int raising(UNUSED lua_State *state) { return raising_service(), 0; }
static int careful(UNUSED lua_State *state) { return careful_service(), 0; }
LBOX_LUA_END

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  L = luaL_newstate();
  // CHECK: PANIC: {{.*}} (unprotected)
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  lua_pushliteral(L, "unprotected");
  lua_error(L);
  start_afresh();

  // CHECK-NEXT: PANIC: {{.*}} (attempt to index a nil value)
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  lua_pushnil(L);
  lua_getfield(L, 1, "key");
  start_afresh();

  // CHECK-NEXT: PANIC: {{.*}} (bad argument #1 (string expected, got no value))
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  luaL_checkstring(L, 1);
  start_afresh();

  // CHECK-NEXT: PANIC: {{.*}} (bad argument #1 (invalid option 'b'))
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  luaL_checkoption(L, 1, "b", (const char *[]){"a", NULL});
  start_afresh();

  // CHECK-NEXT: PANIC: {{.*}} (invalid option '%q' to 'lua_pushfstring')
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  lua_pushfstring(L, "%q");
  start_afresh();

  // A service may use Lua, under a pcall of its own.
  // CHECK-NEXT: failed, stack: code:1: attempt to call a nil value
  // CHECK-NEXT: stack: 1
  lua_register(L, "careful", careful);
  run(L, "careful() return 1");

  // CHECK-NEXT: the service ends
  // CHECK-NEXT: status 2
  // CHECK-NEXT: faulted 1, pcall 2, reset 0
  lua_pushcfunction(L, raising);
  printf("status %d\n", lua_pcall(L, 0, 0, 0));
  start_afresh();

  // CHECK-NEXT: stack: 2
  run(L, "return 1 + 1");
}
