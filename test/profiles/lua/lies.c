// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A lying Lua cannot give the root a string longer than its copy, get at the
// root's memory, or have a reader or writer called out of turn.
//
// RUN: %{fresh} && %{cc} -DLBOX_RECOVER -flattice-box=lua -I%{profiles} \
// RUN:   -c %S/Inputs/liar.c
// RUN: llvm-objcopy -W lua_tolstring -W lua_isstring -W lua_load -W lua_dump \
// RUN:   %{library} boxed.a
// RUN: %{cc} -DLBOX_RECOVER %s %{glue-source} liar.o boxed.a -o boxed
// RUN: lbox-run ./boxed | FileCheck %s --implicit-check-not=hunter2
#include "Inputs/show.h"

static lua_State *L;
static char secret[] = "hunter2";

static void finish(void) {
  lbox_t lua = lbox_find("lua");
  puts(lbox_is_faulted(lua) ? "faulted" : "alive");
  lbox_reset(lua);
  L = luaL_newstate();
}

static const char *read_once(UNUSED lua_State *state, void *calls,
                             size_t *size) {
  printf("read ");
  *size = 1;
  return ++*(int *)calls == 1 ? secret : NULL;
}

static int refuse(UNUSED lua_State *state, const void *piece, size_t size,
                  UNUSED void *data) {
  printf("write %.*s ", (int)size, (const char *)piece);
  return 1;
}

static void load(const char *lie) {
  int calls = 0;
  printf("%s: ", lie);
  lua_load(L, read_once, &calls, lie, NULL);
}

LBOX_LUA_BEGIN
static luaL_Reg list[2];
static void forge(uintptr_t name) { list[0].name = (char *)name; }
LBOX_LUA_END

int main(void) {
  L = luaL_newstate();
  // Honest; no NUL; too long; a size that wraps; null; the root's own memory.
  // CHECK: 1: exact [honest] alive
  // CHECK-NEXT: 2: exact [] faulted
  // CHECK-NEXT: 3: exact [{{.+}}] faulted
  // CHECK-NEXT: 4: exact [] faulted
  // CHECK-NEXT: 5: exact [] faulted
  // CHECK-NEXT: 6: exact [{{.+}}] faulted
  for (int lie = 1; lie <= 6; lie++) {
    size_t size = -1;
    lua_pushinteger(L, (intptr_t)secret);
    const char *s = luaL_checklstring(L, lie, &size);
    printf("%d: %s [%s] ", lie, size == strlen(s) ? "exact" : "wrong", s);
    finish();
  }

  // CHECK-NEXT: greedy: read read null: stale: faulted
  load("greedy");
  load("null");
  load("stale");
  finish();
  // CHECK-NEXT: confused: faulted
  load("confused");
  finish();
  // CHECK-NEXT: write first alive
  lua_dump(L, refuse, NULL, 0);
  finish();

  // If the root read this list, it would send the secret as a name.
  // CHECK-NEXT: faulted
  forge((uintptr_t)secret);
  lua_newtable(L);
  luaL_setfuncs(L, list, 0);
  finish();
}
