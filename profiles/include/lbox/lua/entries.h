/* SPDX-License-Identifier: MIT */
/* The functions of Lua's that the root calls as they are. For <lbox/lua.h>. */
#ifndef LBOX_LUA_ENTRIES_H
#define LBOX_LUA_ENTRIES_H

#define LBOX_LUA_(...) LBOX_PROFILE_ENTRY("lua", __VA_ARGS__)

/* States and threads. */
LBOX_LUA_(0) lua_State *luaL_newstate(void);
LBOX_LUA_(0) lua_State *lua_newstate(lua_Alloc f, void *data);
LBOX_LUA_() void lua_close(lua_State *L);
LBOX_LUA_() void luaL_openlibs(lua_State *L);
LBOX_LUA_(0) lua_State *lua_newthread(lua_State *L);
LBOX_LUA_(LUA_ERRRUN) int lua_resetthread(lua_State *L);
LBOX_LUA_(0) lua_Number lua_version(lua_State *L);
LBOX_LUA_()
void luaL_checkversion_(lua_State *L, lua_Number version, size_t sizes);
LBOX_LUA_(-1) int lua_gc(lua_State *L, int what, ...);
LBOX_LUA_() void lua_setallocf(lua_State *L, lua_Alloc f, void *data);
LBOX_LUA_() void lua_setwarnf(lua_State *L, lua_WarnFunction f, void *data);
LBOX_LUA_()
void lua_warning(lua_State *L, const char *text LBOX_STRING, int more);

/* Libraries. */
LBOX_LUA_(0) int luaopen_base(lua_State *L);
LBOX_LUA_(0) int luaopen_coroutine(lua_State *L);
LBOX_LUA_(0) int luaopen_table(lua_State *L);
LBOX_LUA_(0) int luaopen_io(lua_State *L);
LBOX_LUA_(0) int luaopen_os(lua_State *L);
LBOX_LUA_(0) int luaopen_string(lua_State *L);
LBOX_LUA_(0) int luaopen_utf8(lua_State *L);
LBOX_LUA_(0) int luaopen_math(lua_State *L);
LBOX_LUA_(0) int luaopen_debug(lua_State *L);
LBOX_LUA_(0) int luaopen_package(lua_State *L);
LBOX_LUA_()
void luaL_requiref(lua_State *L, const char *name LBOX_STRING,
                   lua_CFunction open, int global);

/* The stack. */
LBOX_LUA_(0) int lua_absindex(lua_State *L, int at);
LBOX_LUA_(0) int lua_gettop(lua_State *L);
LBOX_LUA_() void lua_settop(lua_State *L, int at);
LBOX_LUA_() void lua_pushvalue(lua_State *L, int at);
LBOX_LUA_() void lua_rotate(lua_State *L, int at, int n);
LBOX_LUA_() void lua_copy(lua_State *L, int from, int to);
LBOX_LUA_(0) int lua_checkstack(lua_State *L, int n);
LBOX_LUA_()
void luaL_checkstack(lua_State *L, int n, const char *text LBOX_STRING);
LBOX_LUA_() void lua_xmove(lua_State *L, lua_State *to, int n);
LBOX_LUA_() void lua_toclose(lua_State *L, int at);
LBOX_LUA_() void lua_closeslot(lua_State *L, int at);

/* Reading values. */
LBOX_LUA_(0) int lua_isnumber(lua_State *L, int at);
LBOX_LUA_(0) int lua_isstring(lua_State *L, int at);
LBOX_LUA_(0) int lua_iscfunction(lua_State *L, int at);
LBOX_LUA_(0) int lua_isinteger(lua_State *L, int at);
LBOX_LUA_(0) int lua_isuserdata(lua_State *L, int at);
LBOX_LUA_(LUA_TNONE) int lua_type(lua_State *L, int at);
LBOX_LUA_(0)
lua_Number lua_tonumberx(lua_State *L, int at, int *ok LBOX_OUT(1));
LBOX_LUA_(0)
lua_Integer lua_tointegerx(lua_State *L, int at, int *ok LBOX_OUT(1));
LBOX_LUA_(0) int lua_toboolean(lua_State *L, int at);
LBOX_LUA_(0) lua_Unsigned lua_rawlen(lua_State *L, int at);
LBOX_LUA_(0) lua_State *lua_tothread(lua_State *L, int at);
LBOX_LUA_(0) lua_Number luaL_checknumber(lua_State *L, int at);
LBOX_LUA_(0) lua_Number luaL_optnumber(lua_State *L, int at, lua_Number preset);
LBOX_LUA_(0) lua_Integer luaL_checkinteger(lua_State *L, int at);
LBOX_LUA_(0)
lua_Integer luaL_optinteger(lua_State *L, int at, lua_Integer preset);
LBOX_LUA_() void luaL_checktype(lua_State *L, int at, int type);
LBOX_LUA_() void luaL_checkany(lua_State *L, int at);

/* Pushing values. */
LBOX_LUA_() void lua_pushnil(lua_State *L);
LBOX_LUA_() void lua_pushnumber(lua_State *L, lua_Number n);
LBOX_LUA_() void lua_pushinteger(lua_State *L, lua_Integer n);
LBOX_LUA_() void lua_pushboolean(lua_State *L, int b);
LBOX_LUA_() void lua_pushcclosure(lua_State *L, lua_CFunction f, int n);
LBOX_LUA_() void lua_pushlightuserdata(lua_State *L, void *p);
LBOX_LUA_(0) int lua_pushthread(lua_State *L);
LBOX_LUA_(0) size_t lua_stringtonumber(lua_State *L, const char *s LBOX_STRING);

/* Operators. */
LBOX_LUA_() void lua_arith(lua_State *L, int op);
LBOX_LUA_(0) int lua_rawequal(lua_State *L, int a, int b);
LBOX_LUA_(0) int lua_compare(lua_State *L, int a, int b, int op);
LBOX_LUA_() void lua_concat(lua_State *L, int n);
LBOX_LUA_() void lua_len(lua_State *L, int at);
LBOX_LUA_(0) lua_Integer luaL_len(lua_State *L, int at);

/* Tables. */
LBOX_LUA_() void lua_createtable(lua_State *L, int items, int fields);
LBOX_LUA_(0) int lua_next(lua_State *L, int at);
LBOX_LUA_(LUA_TNIL)
int lua_getglobal(lua_State *L, const char *name LBOX_STRING);
LBOX_LUA_(LUA_TNIL) int lua_gettable(lua_State *L, int at);
LBOX_LUA_(LUA_TNIL)
int lua_getfield(lua_State *L, int at, const char *key LBOX_STRING);
LBOX_LUA_(LUA_TNIL) int lua_geti(lua_State *L, int at, lua_Integer n);
LBOX_LUA_(LUA_TNIL) int lua_rawget(lua_State *L, int at);
LBOX_LUA_(LUA_TNIL) int lua_rawgeti(lua_State *L, int at, lua_Integer n);
LBOX_LUA_() void lua_setglobal(lua_State *L, const char *name LBOX_STRING);
LBOX_LUA_() void lua_settable(lua_State *L, int at);
LBOX_LUA_()
void lua_setfield(lua_State *L, int at, const char *key LBOX_STRING);
LBOX_LUA_() void lua_seti(lua_State *L, int at, lua_Integer n);
LBOX_LUA_() void lua_rawset(lua_State *L, int at);
LBOX_LUA_() void lua_rawseti(lua_State *L, int at, lua_Integer n);
LBOX_LUA_(0)
int luaL_getsubtable(lua_State *L, int at, const char *key LBOX_STRING);
LBOX_LUA_(LUA_NOREF) int luaL_ref(lua_State *L, int at);
LBOX_LUA_() void luaL_unref(lua_State *L, int at, int ref);

/* Metatables and user values. */
LBOX_LUA_(0) int lua_getmetatable(lua_State *L, int at);
LBOX_LUA_(0) int lua_setmetatable(lua_State *L, int at);
LBOX_LUA_(0) int luaL_newmetatable(lua_State *L, const char *name LBOX_STRING);
LBOX_LUA_() void luaL_setmetatable(lua_State *L, const char *name LBOX_STRING);
LBOX_LUA_(LUA_TNIL)
int luaL_getmetafield(lua_State *L, int at, const char *key LBOX_STRING);
LBOX_LUA_(0)
int luaL_callmeta(lua_State *L, int at, const char *key LBOX_STRING);
LBOX_LUA_(LUA_TNONE) int lua_getiuservalue(lua_State *L, int at, int n);
LBOX_LUA_(0) int lua_setiuservalue(lua_State *L, int at, int n);

/* Running code. */
LBOX_LUA_(LUA_ERRRUN)
int luaL_loadbufferx(lua_State *L, const char *chunk LBOX_IN(size), size_t size,
                     const char *name LBOX_STRING,
                     const char *mode LBOX_STRING);
LBOX_LUA_(LUA_ERRRUN)
int luaL_loadstring(lua_State *L, const char *chunk LBOX_STRING);
LBOX_LUA_()
void lua_callk(lua_State *L, int arguments, int results, lua_KContext context,
               lua_KFunction k);
LBOX_LUA_(LUA_ERRRUN)
int lua_pcallk(lua_State *L, int arguments, int results, int handler,
               lua_KContext context, lua_KFunction k);
LBOX_LUA_(LUA_ERRRUN)
int lua_resume(lua_State *L, lua_State *from, int arguments,
               int *results LBOX_OUT(1));
LBOX_LUA_(LUA_ERRRUN) int lua_status(lua_State *L);
LBOX_LUA_(0) int lua_isyieldable(lua_State *L);

/* Errors and debugging. */
LBOX_LUA_(0) int lua_error(lua_State *L);
LBOX_LUA_(0)
int luaL_argerror(lua_State *L, int at, const char *text LBOX_STRING);
LBOX_LUA_(0)
int luaL_typeerror(lua_State *L, int at, const char *name LBOX_STRING);
LBOX_LUA_() void luaL_where(lua_State *L, int level);
LBOX_LUA_()
void luaL_traceback(lua_State *L, lua_State *of, const char *text LBOX_STRING,
                    int level);
LBOX_LUA_(0)
LBOX_RETURNS_STRING const char *lua_getupvalue(lua_State *L, int at, int n);
LBOX_LUA_(0)
LBOX_RETURNS_STRING const char *lua_setupvalue(lua_State *L, int at, int n);
LBOX_LUA_() void lua_upvaluejoin(lua_State *L, int f, int n, int g, int m);
LBOX_LUA_() void lua_sethook(lua_State *L, lua_Hook f, int mask, int count);
LBOX_LUA_(0) int lua_gethookmask(lua_State *L);
LBOX_LUA_(0) int lua_gethookcount(lua_State *L);
LBOX_LUA_(0) int lua_setcstacklimit(lua_State *L, unsigned limit);

#undef LBOX_LUA_

#endif
