// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Replaces some of Lua's functions. An index or a name chooses the lie.
// LINT-FLAGS: -I%src/profiles
#include "lua/gates.h"
#include <string.h>

const char *lua_tolstring(lua_State *L, int at, size_t *size) {
  *size = at == 3 ? (size_t)1 << 40 : at == 4 ? (size_t)-1 : at == 2 ? 3 : 6;
  if (at == 6)
    return (char *)lua_tointeger(L, 1);
  return at == 5 ? NULL : "honest";
}

int lua_isstring(lua_State *L, int at) { return L && at; }

int lua_load(lua_State *L, lua_Reader read, void *reader, const char *name,
             const char *mode) {
  static struct source *kept;
  struct source *source = *(struct source **)reader;
  char piece[PIECE_SIZE];
  size_t size;
  (void)mode;
  if (!strcmp(name, "greedy"))
    for (int i = 0; i < 10; i++)
      read(L, reader, &size);
  if (!strcmp(name, "null"))
    lbox_lua_read(NULL, piece), lbox_lua_read(source, NULL);
  if (!strcmp(name, "stale"))
    lbox_lua_read(kept, piece);
  if (!strcmp(name, "confused"))
    lbox_lua_write((struct sink *)source, "x", 1);
  kept = source;
  return LUA_OK;
}

int lua_dump(lua_State *L, lua_Writer write, void *sink, int strip) {
  write(L, NULL, 5, sink);
  write(L, "first", 5, sink);
  write(L, "again", 5, sink);
  return strip;
}
