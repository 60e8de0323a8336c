// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Runs each Lua script that it is given, in a fresh state. Scripts get
//
//   host.add(name, amount)  adds to a tally that outlives them; returns the sum
//   host.wait()             yields to the host, which resumes with a tick count
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TALLIES = 16 };
static struct {
  char name[32];
  long sum;
} tallies[MAX_TALLIES];

// Returns the new sum, or -1 if the tally cannot hold it.
static long add_to_tally(const char *name, long amount) {
  if (!name || !*name || strlen(name) >= sizeof tallies->name || amount < 0)
    return -1;
  for (int i = 0; i < MAX_TALLIES; i++) {
    if (*tallies[i].name && strcmp(tallies[i].name, name) != 0)
      continue;
    if (amount > __LONG_MAX__ - tallies[i].sum)
      return -1;
    strcpy(tallies[i].name, name);
    return tallies[i].sum += amount;
  }
  return -1;
}

static int host_add(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  long sum = add_to_tally(name, luaL_optinteger(L, 2, 1));
  if (sum < 0)
    return luaL_error(L, "cannot add to '%s'", name);
  lua_pushinteger(L, sum);
  return 1;
}

static int host_wait(lua_State *L) { return lua_yield(L, 0); }

static const luaL_Reg host[] = {
    {"add", host_add}, {"wait", host_wait}, {NULL, NULL}};

static int run(lua_State *L, const char *path) {
  luaL_openlibs(L);
  luaL_newlib(L, host);
  lua_setglobal(L, "host");

  lua_State *script = lua_newthread(L);
  int status = luaL_loadfilex(script, path, "t"), results = 0;
  if (status == LUA_OK)
    status = lua_resume(script, L, 0, &results);
  for (lua_Integer tick = 1; status == LUA_YIELD; tick++) {
    lua_pop(script, results);
    lua_pushinteger(script, tick);
    status = lua_resume(script, L, 1, &results);
  }
  const char *error = status == LUA_OK ? "ok" : lua_tostring(script, -1);
  printf("%s: %s\n", path, error ? error : "an error that is not a string");
  return status != LUA_OK;
}

int main(int argc, char **argv) {
  int failures = 0;
  for (int i = 1; i < argc; i++) {
    lua_State *L = luaL_newstate();
    if (!L) {
      fputs("luahost: out of memory\n", stderr);
      return 2;
    }
    failures += run(L, argv[i]);
    lua_close(L);
  }
  for (int i = 0; i < MAX_TALLIES && *tallies[i].name; i++)
    printf("%s = %ld\n", tallies[i].name, tallies[i].sum);
  return failures != 0;
}
