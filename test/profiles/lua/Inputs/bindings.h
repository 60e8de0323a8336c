// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Bindings of each usual kind, and a service of the root's.
#include "show.h"
#include <stdlib.h>

LBOX_CALLBACK("lua")
static int serve(const char *request LBOX_STRING, char *reply LBOX_OUT(16)) {
  static int calls;
  printf("<%s>", request);
  return snprintf(reply, 16, "reply %d", ++calls);
}

LBOX_LUA_BEGIN

static int hooked, allocations;

static int ask(lua_State *L) {
  char reply[16];
  int size = serve(luaL_checkstring(L, 1), reply);
  lua_pushstring(L, lua_pushlstring(L, reply, size));
  return 2;
}

static int fail(lua_State *L) {
  return luaL_error(L, "%s %d", lua_tostring(L, lua_upvalueindex(1)), 7);
}

static int after(lua_State *L, int status, lua_KContext context) {
  lua_pushfstring(L, "status %d context %d", status, (int)context);
  return lua_gettop(L);
}

static int pause(lua_State *L) {
  return lua_yieldk(L, lua_gettop(L), 1, after);
}

static int protect(lua_State *L) {
  return after(L, lua_pcallk(L, 0, LUA_MULTRET, 0, 2, after), 2);
}

static int box(lua_State *L) {
  *(lua_Number *)lua_newuserdatauv(L, sizeof(lua_Number), 1) = 1.5;
  luaL_setmetatable(L, "box");
  return 1;
}

static int describe(lua_State *L) {
  lua_pushfstring(L, "box of %f", *(lua_Number *)luaL_checkudata(L, 1, "box"));
  return 1;
}

static int counts(lua_State *L) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  luaL_addstring(&buffer, hooked ? "hooked" : "not hooked");
  luaL_addchar(&buffer, allocations ? '+' : '-');
  luaL_pushresult(&buffer);
  *(int *)lua_getextraspace(L) = 1;
  return 1;
}

static int trace(lua_State *L) {
  luaL_traceback(L, L, lua_tostring(L, 1), 1);
  return 1;
}

static void hook(lua_State *L, lua_Debug *info) {
  if (lua_getinfo(L, "l", info) && ++hooked == 3)
    luaL_error(L, "stopped at line %d", info->currentline);
}

static void *allocate(UNUSED void *data, void *old, UNUSED size_t old_size,
                      size_t size) {
  allocations++;
  if (size)
    return realloc(old, size);
  free(old);
  return NULL;
}

static void warn(UNUSED void *data, const char *text, int more) {
  printf("warning %s %d\n", text, more);
}

static luaL_Reg inner_list[] = {{"box", box}, {"counts", counts}, {NULL, NULL}};

static int open_inner(lua_State *L) {
  luaL_newlib(L, inner_list);
  return 1;
}

LBOX_LUA_END
