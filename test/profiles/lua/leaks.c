// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Neither side grows as states come and go, and strings of many sizes cross.
// Keeping the states is the control.
//
// RUN: %{cc} %s %{in-box} -o %t
// RUN: echo 'return ... .. "!"' > %t.lua
// RUN: lbox-run %t %t.lua
// RUN: not lbox-run %t %t.lua keep 2>&1 | grep 'grew by'
#include "../../run/Inputs/usage.h"
#include "Inputs/show.h"

static lua_State *use(const char *path, unsigned *seed) {
  static char text[3000];
  lua_State *L = luaL_newstate();
  EXPECT(luaL_loadfile(L, path), LUA_OK);
  for (int i = 0; i < 30; i++) {
    size_t size = rand_r(seed) % sizeof text, result;
    lua_pushvalue(L, 1);
    lua_pushlstring(L, text, size);
    lua_call(L, 1, 1);
    EXPECT(lua_tolstring(L, -1, &result)[size], '!');
    EXPECT(result, size + 1);
    lua_pop(L, 1);
  }
  return L;
}

int main(int argc, char **argv) {
  struct usage before;
  unsigned seed = 1;
  for (int i = 0; i < 600; i++) {
    if (i == 200)
      before = measure_usage();
    lua_State *L = use(argv[1], &seed);
    if (argc == 2)
      lua_close(L);
  }
  // The 18 MB of strings since then fall at ever new places in a small heap.
  before.mappings += 4;
  before.mapped_pages += 32;
  expect_no_growth(before);
}
