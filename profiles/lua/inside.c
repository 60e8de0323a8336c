/* SPDX-License-Identifier: MIT */
/* The glue in Lua's compartment. Lua's names here are the library's. */
#include "gates.h"
#ifdef __LATTICE_BOX__

#define INSIDE LBOX_COMPARTMENT("lua")

/* A buffer here would reorder the two sides' output, and a reset lose it. */
INSIDE __attribute__((constructor)) static void unbuffer(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
}

void lbox_lua_push_string(lua_State *L, const char *s) {
  (lua_pushstring)(L, s);
}

void lbox_lua_push_bytes(lua_State *L, const char *s, size_t size) {
  (lua_pushlstring)(L, s, size);
}

INSIDE const char *lbox_lua_top(lua_State *L) { return lua_tostring(L, -1); }

INSIDE void *lua_getextraspace_in_compartment(lua_State *L) {
  return (char *)L - LUA_EXTRASPACE;
}

const char *lbox_lua_tolstring(lua_State *L, int at, size_t *size) {
  const char *s = lua_tolstring(L, at, size);
  ++*size;
  return s;
}

const char *lbox_lua_typename(lua_State *L, int type) {
  return lua_typename(L, type);
}

void lbox_lua_push_description(lua_State *L, int at) {
  luaL_tolstring(L, at, NULL);
}

void lbox_lua_push_utf8(lua_State *L, long character) {
  lua_pushfstring(L, "%U", character);
}

void lbox_lua_push_replaced(lua_State *L, const char *s, const char *from,
                            const char *to) {
  luaL_gsub(L, s, from, to);
}

int lbox_lua_rawgetp(lua_State *L, int at, uintptr_t key) {
  return lua_rawgetp(L, at, (void *)key);
}

void lbox_lua_rawsetp(lua_State *L, int at, uintptr_t key) {
  lua_rawsetp(L, at, (void *)key);
}

uintptr_t lbox_lua_topointer(lua_State *L, int at) {
  return (uintptr_t)lua_topointer(L, at);
}

uintptr_t lbox_lua_upvalueid(lua_State *L, int at, int n) {
  return (uintptr_t)lua_upvalueid(L, at, n);
}

void lbox_lua_setfuncs(lua_State *L, const luaL_Reg *list, int upvalues) {
  luaL_setfuncs(L, list, upvalues);
}

struct reader {
  struct source *source;
  char piece[PIECE_SIZE];
};

INSIDE static const char *read_piece(lua_State *L, void *data, size_t *size) {
  (void)L;
  struct reader *reader = data;
  *size = lbox_lua_read(reader->source, reader->piece);
  return reader->piece;
}

int lbox_lua_load(lua_State *L, struct source *source, const char *name,
                  const char *mode) {
  struct reader reader;
  reader.source = source;
  return lua_load(L, read_piece, &reader, name, mode);
}

INSIDE static int write_piece(lua_State *L, const void *piece, size_t size,
                              void *sink) {
  (void)L;
  return lbox_lua_write(sink, piece, size);
}

int lbox_lua_dump(lua_State *L, struct sink *sink, int strip) {
  return lua_dump(L, write_piece, sink, strip);
}

#endif
