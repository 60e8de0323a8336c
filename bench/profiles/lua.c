// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each way of using Lua.
#include "row.h"
#include <lbox/lua.h>

static lua_State *L;

LBOX_CALLBACK("lua") __attribute__((noinline)) long next(long n) {
  return n + 1;
}

LBOX_LUA_BEGIN
static int binding(lua_State *L) {
  lua_pushinteger(L, luaL_checkinteger(L, 1) + 1);
  return 1;
}

static int service(lua_State *L) {
  lua_pushinteger(L, next(luaL_checkinteger(L, 1)));
  return 1;
}

static void buffer_output(void) {
  static char buffer[BUFSIZ];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}
LBOX_LUA_END

static void run_top(void) {
  lua_pushvalue(L, -1);
  lua_call(L, 0, 0);
}

static void script(const char *name, const char *code) {
  luaL_loadstring(L, code);
  row(run_top, "%s", name);
  lua_pop(L, 1);
}

static void call_with_number(void) {
  lua_getglobal(L, "same");
  lua_pushinteger(L, 1);
  lua_pcall(L, 1, 1, 0);
  lua_tointeger(L, -1);
  lua_pop(L, 1);
}

static void call_with_string(void) {
  lua_getglobal(L, "same");
  lua_pushliteral(L, "a short string");
  lua_pcall(L, 1, 1, 0);
  lua_tostring(L, -1);
  lua_pop(L, 1);
}

static void open_and_close(void) {
  lua_State *other = luaL_newstate();
  luaL_openlibs(other);
  lua_close(other);
}

int main(void) {
  L = luaL_newstate();
  luaL_openlibs(L);
  lua_register(L, "binding", binding);
  lua_register(L, "service", service);
  (void)luaL_dostring(L, "function same(x) return x end");
  script("calls", "local function f(n) return n < 2 and n or f(n-1) + f(n-2) "
                  "end f(22)");
  script("tables and strings",
         "local t = {} for i = 1, 5000 do t[i] = {('%x'):format(i * 7919)} end "
         "table.sort(t, function(a, b) return a[1] < b[1] end) "
         "t = nil collectgarbage()");
  script("1000 errors", "for i = 1, 1000 do pcall(error) end");
  script("1000 yields",
         "coroutine.wrap(function() end)() local f = "
         "coroutine.wrap(function() while true do "
         "coroutine.yield() end end) for i = 1, 1000 do f() end");
  script("1000 bindings", "for i = 1, 1000 do binding(i) end");
  script("1000 services", "for i = 1, 1000 do service(i) end");
  script("100 prints", "for i = 1, 100 do print(i) end");
  const char *writes = "for i = 1, 1000 do io.write(i, ' ') end io.flush()";
  script("1000 writes", writes);
  buffer_output();
  script("the same, buffered", writes);
  ROW(call_with_number);
  ROW(call_with_string);
  ROW(open_and_close);
}
