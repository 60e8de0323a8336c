// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#include <lbox/lua.h>
#include <string.h>

#define UNUSED __attribute__((unused))
#define SHOW(value) printf("%s = %.14g\n", #value, (double)(value))
#define TEXT(value) printf("%s = %s\n", #value, text_of(value))

static inline const char *text_of(const char *s) { return s ? s : "(null)"; }

// Prints the stack, and empties it.
static inline void dump(lua_State *L) {
  printf("stack:");
  for (int i = 1, top = lua_gettop(L); i <= top; i++, lua_settop(L, top)) {
    size_t size = 0;
    const char *s = lua_type(L, i) > LUA_TSTRING || lua_islightuserdata(L, i)
                        ? NULL
                        : luaL_tolstring(L, i, &size);
    printf(" %s", s ? "" : luaL_typename(L, i));
    for (size_t j = 0; j < size; j++)
      putchar(s[j] ? s[j] : '~');
  }
  puts("");
  lua_settop(L, 0);
}

static inline void run(lua_State *L, const char *code) {
  if (luaL_loadbuffer(L, code, strlen(code), "=code") ||
      lua_pcall(L, 0, LUA_MULTRET, 0))
    printf("failed, ");
  dump(L);
}
