/* SPDX-License-Identifier: MIT */
/* What crosses between the root's glue and Lua's compartment. */
#ifndef LBOX_LUA_GATES_H
#define LBOX_LUA_GATES_H

#include <lbox/glue.h>

#include <lbox/lua.h>

#define ENTRY(...) LBOX_PROFILE_ENTRY("lua", __VA_ARGS__)

/* The size counts Lua's NUL, so that the root can check that it is there. */
ENTRY(0)
LBOX_RETURNS(*size)
const char *lbox_lua_tolstring(lua_State *L, int at, size_t *size LBOX_OUT(1));
ENTRY(0)
LBOX_RETURNS_STRING const char *lbox_lua_typename(lua_State *L, int type);

/* These leave their result on the stack. */
ENTRY() void lbox_lua_push_description(lua_State *L, int at);
ENTRY() void lbox_lua_push_utf8(lua_State *L, long character);
ENTRY()
void lbox_lua_push_replaced(lua_State *L, const char *s LBOX_STRING,
                            const char *from LBOX_STRING,
                            const char *to LBOX_STRING);

/* Here an address is only a name, which neither side follows. */
ENTRY(LUA_TNIL) int lbox_lua_rawgetp(lua_State *L, int at, uintptr_t key);
ENTRY() void lbox_lua_rawsetp(lua_State *L, int at, uintptr_t key);
ENTRY(0) uintptr_t lbox_lua_topointer(lua_State *L, int at);
ENTRY(0) uintptr_t lbox_lua_upvalueid(lua_State *L, int at, int n);

ENTRY()
void lbox_lua_setfuncs(lua_State *L, const luaL_Reg *list, int upvalues);

struct source;
struct sink;

ENTRY(LUA_ERRRUN)
int lbox_lua_load(lua_State *L, struct source *source LBOX_HANDLE,
                  const char *name LBOX_STRING, const char *mode LBOX_STRING);
ENTRY(1)
int lbox_lua_dump(lua_State *L, struct sink *sink LBOX_HANDLE, int strip);

enum { PIECE_SIZE = 1024 };

LBOX_CALLBACK("lua")
size_t lbox_lua_read(struct source *source LBOX_HANDLE,
                     char *piece LBOX_OUT(PIECE_SIZE) LBOX_FILLED(return));
LBOX_CALLBACK("lua")
int lbox_lua_write(struct sink *sink LBOX_HANDLE,
                   const void *piece LBOX_IN(size), size_t size);

#endif
