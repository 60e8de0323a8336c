/* SPDX-License-Identifier: MIT */
/* The root's versions of the functions that take the root's own addresses. */
#include "gates.h"
#ifdef __LATTICE_BOX__

int lua_rawgetp(lua_State *L, int at, const void *key) {
  return lbox_lua_rawgetp(L, at, (uintptr_t)key);
}

void lua_rawsetp(lua_State *L, int at, const void *key) {
  lbox_lua_rawsetp(L, at, (uintptr_t)key);
}

const void *lua_topointer(lua_State *L, int at) {
  return (void *)lbox_lua_topointer(L, at);
}

void *lua_upvalueid(lua_State *L, int at, int n) {
  return (void *)lbox_lua_upvalueid(L, at, n);
}

void luaL_setfuncs(lua_State *L, const luaL_Reg *list, int upvalues) {
  /* The root must not follow the names in a list that the compartment holds. */
  if (lbox_can_access(lbox_find("lua"), list, 1)) {
    lbox_lua_setfuncs(L, list, upvalues);
    return;
  }
  luaL_checkstack(L, upvalues, "too many upvalues");
  for (const luaL_Reg *item = list; item->name; item++) {
    if (item->func) {
      for (int i = 0; i < upvalues; i++)
        lua_pushvalue(L, -upvalues);
      lua_pushcclosure(L, item->func, upvalues);
    } else {
      lua_pushboolean(L, false);
    }
    lua_setfield(L, -upvalues - 2, item->name);
  }
  lua_pop(L, upvalues);
}

#endif
