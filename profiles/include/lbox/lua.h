/* SPDX-License-Identifier: MIT */
/*
 * Lua 5.4 in a compartment. See docs/profiles/lua.md.
 *
 * This header serves both sides. In the compartment, each of Lua's names is
 * Lua's own function, called directly. In the root it is an entry if it is
 * marked below, else the glue's function of that name, else a link error.
 */
#ifndef LBOX_LUA_H
#define LBOX_LUA_H

#include <lbox/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#ifdef __LATTICE_BOX__

#if LUA_VERSION_NUM != 504
#error "the Lua profile is for Lua 5.4"
#endif

/*
 * The functions and variables between these two belong to the compartment. The
 * functions are entries, so that the root can hand them to Lua.
 */
#define LBOX_LUA_BEGIN                                                         \
  LBOX_LUA_CLANG_(diagnostic push)                                             \
  LBOX_LUA_CLANG_(diagnostic ignored "-Wpragma-clang-attribute")               \
  LBOX_LUA_MARK_(LBOX_ENTRY("lua"), function)                                  \
  LBOX_LUA_MARK_(LBOX_COMPARTMENT("lua"), variable(is_global))                 \
  LBOX_LUA_CLANG_(diagnostic pop)
#define LBOX_LUA_END                                                           \
  LBOX_LUA_CLANG_(attribute lbox_lua.pop)                                      \
  LBOX_LUA_CLANG_(attribute lbox_lua.pop)
#define LBOX_LUA_MARK_(mark, what)                                             \
  LBOX_LUA_CLANG_(attribute lbox_lua.push(mark, apply_to = what))
#define LBOX_LUA_CLANG_(...) _Pragma(LBOX_TEXT_OF_(clang __VA_ARGS__))

#include <lbox/lua/entries.h>

/*
 * Few callers want the result of a push, which in the root is a copy. It comes
 * from a pure function, so the compiler drops it if it is not used.
 */
LBOX_PROFILE_ENTRY("lua", )
void lbox_lua_push_string(lua_State *L, const char *s LBOX_STRING);
LBOX_PROFILE_ENTRY("lua", )
void lbox_lua_push_bytes(lua_State *L, const char *s LBOX_IN(size),
                         size_t size);
__attribute__((pure)) const char *lbox_lua_top(lua_State *L);

static __inline__ const char *lbox_lua_pushstring(lua_State *L, const char *s) {
  lbox_lua_push_string(L, s);
  return lbox_lua_top(L);
}

static __inline__ const char *lbox_lua_pushlstring(lua_State *L, const char *s,
                                                   size_t size) {
  lbox_lua_push_bytes(L, s, size);
  return lbox_lua_top(L);
}

#define lua_pushstring(...) lbox_lua_pushstring(__VA_ARGS__)
#define lua_pushlstring(...) lbox_lua_pushlstring(__VA_ARGS__)

/* Lua's macro would have the root follow what the compartment wrote. */
void *lua_getextraspace_in_compartment(lua_State *L);
#undef lua_getextraspace
#define lua_getextraspace(L) lua_getextraspace_in_compartment(L)

#else

#define LBOX_LUA_BEGIN
#define LBOX_LUA_END

#endif

#ifdef __cplusplus
}
#endif

#endif
