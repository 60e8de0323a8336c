// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints what each function that the root may call gives.
#include "bindings.h"
#include <pthread.h>

static void stack(lua_State *L) {
  size_t size;
  int ok;
  lua_pushnil(L);
  lua_pushboolean(L, 1);
  lua_pushinteger(L, LUA_MININTEGER);
  lua_pushnumber(L, 2.5);
  TEXT(lua_pushstring(L, "12"));
  TEXT((lua_pushlstring)(L, "a\0b", 3));
  TEXT((lua_pushstring)(L, NULL));
  lua_pushlstring(L, NULL, 0);
  lua_pushlightuserdata(L, lbox_make_handle(lbox_find("lua"), &size));
  lua_pushcfunction(L, ask);
  SHOW(lua_pushthread(L));
  SHOW(lua_stringtonumber(L, "0x10"));
  for (int i = 1; i <= 13; i++) {
    printf("%s %d%d%d%d%d%d%d", luaL_typename(L, i), lua_isnumber(L, i),
           lua_isstring(L, i), lua_iscfunction(L, i), lua_isinteger(L, i),
           lua_isuserdata(L, i), lua_toboolean(L, i), lua_tothread(L, i) == L);
    printf(" %g", lua_tonumberx(L, i, &ok));
    printf(" %d %lld", ok, lua_tointeger(L, i));
    printf(" %s", text_of(lua_tolstring(L, i, &size)));
    printf(" %zu %llu\n", size, lua_rawlen(L, i));
  }
  SHOW(lua_checkstack(L, 100));
  SHOW(lua_checkstack(L, 1 << 30));
  luaL_checkstack(L, 10, NULL);
  SHOW(lua_absindex(L, -2));
  lua_pushvalue(L, 6);
  lua_rotate(L, 2, 3);
  lua_copy(L, 3, 1);
  dump(L);

  // Strings that are on the stack together stay apart.
  const char *first = lua_pushfstring(L, "%s|%s|%d|%I|%f|%f|%c%c|%U|%p|%%", "s",
                                      NULL, -3, LUA_MAXINTEGER, 1.0, 0.1, 'c',
                                      0, 0x20acL, (void *)0x1234);
  const char *second = luaL_gsub(L, "a.b.c", ".", "::");
  lua_pushfstring(L, "%d", 4);
  lua_pushfstring(L, "");
  printf("%s %s %s\n", first, second, luaL_typename(L, 3));
  luaL_checktype(L, 1, LUA_TSTRING);
  luaL_checkany(L, 2);
  SHOW(luaL_checkinteger(L, 3) + luaL_checknumber(L, 3));
  SHOW(luaL_optinteger(L, 9, 1) + luaL_optnumber(L, 9, 0.5));
  TEXT(luaL_optlstring(L, 9, "preset", &size));
  SHOW(size);
  TEXT(luaL_checkstring(L, 2));
  static const char *const options[] = {"3", "4", "5", NULL};
  SHOW(luaL_checkoption(L, 3, NULL, options));
  SHOW(luaL_checkoption(L, 9, "5", options));
  SHOW(lua_rawequal(L, 1, 2));
  SHOW(lua_compare(L, 2, 1, LUA_OPLT));
  SHOW(luaL_len(L, 1));
  lua_len(L, 2);
  lua_pushinteger(L, 6);
  lua_arith(L, LUA_OPMUL);
  lua_concat(L, 3);
  dump(L);
}

// The copies of strings that are alive outlast any number of dead ones.
static void *churn(UNUSED void *unused) {
  lua_State *L = luaL_newstate();
  const char *alive[40];
  char text[200];
  long wrong = 0;
  luaL_checkstack(L, 50, NULL);
  for (int i = 0; i < 2000; i++) {
    int size = sprintf(text, "%0*d", i % 170, i);
    const char *copy = lua_pushlstring(L, text, size);
    wrong += strcmp(copy, text) != 0 || copy != lua_tostring(L, -1);
    if (i % 50)
      lua_pop(L, 1);
    else
      alive[i / 50] = copy;
  }
  for (int i = 0; i < 40; i++)
    wrong += atoi(alive[i]) != i * 50;
  lua_close(L);
  return (void *)wrong;
}

static void threads(UNUSED lua_State *L) {
  for (int round = 0; round < 2; round++) {
    pthread_t thread;
    void *wrong;
    pthread_create(&thread, NULL, churn, NULL);
    printf("wrong: %ld", (long)churn(NULL));
    pthread_join(thread, &wrong);
    printf(" %ld\n", (long)wrong);
  }
}

static void tables(lua_State *L) {
  static char key;
  lua_newtable(L);
  for (int i = 0; i < 7; i++)
    lua_pushinteger(L, i);
  lua_setfield(L, 1, "field");
  lua_seti(L, 1, 1);
  lua_rawseti(L, 1, 2);
  lua_rawsetp(L, 1, &key);
  lua_settable(L, 1);
  lua_pushboolean(L, 0);
  lua_rawset(L, 1);
  int count = 0;
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
    count++;
  SHOW(count);
  SHOW(lua_getfield(L, 1, "field"));
  SHOW(lua_geti(L, 1, 1) + lua_rawgeti(L, 1, 2) + lua_rawgetp(L, 1, &key));
  lua_pushinteger(L, 0);
  SHOW(lua_gettable(L, 1));
  lua_pushinteger(L, 9);
  SHOW(lua_rawget(L, 1));
  SHOW(luaL_getsubtable(L, 1, "sub"));
  const void *sub = lua_topointer(L, -1);
  int ref = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_rawgeti(L, LUA_REGISTRYINDEX, ref);
  SHOW(lua_topointer(L, -1) == sub);
  luaL_unref(L, LUA_REGISTRYINDEX, ref);
  dump(L);

  SHOW(luaL_newmetatable(L, "box"));
  lua_pushcfunction(L, describe);
  lua_setfield(L, 1, "__tostring");
  lua_pop(L, 1);
  lua_pushcfunction(L, box);
  lua_call(L, 0, 1);
  lua_pushliteral(L, "attached");
  SHOW(lua_setuservalue(L, 1));
  SHOW(lua_getuservalue(L, 1));
  SHOW(luaL_callmeta(L, 1, "__tostring"));
  SHOW(luaL_getmetafield(L, 1, "__name"));
  SHOW(lua_getmetatable(L, 1));
  SHOW(lua_setmetatable(L, 1));
  luaL_setmetatable((lua_newtable(L), L), "box");
  dump(L);

  (void)luaL_dostring(L, "return setmetatable({}, {__close = function() "
                         "print 'closed' end})");
  lua_toclose(L, 1);
  lua_closeslot(L, 1);
  dump(L);
}

static void bindings(lua_State *L) {
  static const luaL_Reg list[] = {
      {"fail", fail}, {"pause", pause}, {"later", NULL}, {NULL, NULL}};
  lua_pushglobaltable(L);
  lua_pushliteral(L, "upvalue");
  luaL_setfuncs(L, list, 1);
  luaL_setfuncs(L, inner_list, 0);
  lua_register(L, "ask", ask);
  lua_register(L, "protect", protect);
  luaL_requiref(L, "inner", open_inner, 1);
  dump(L);

  printf("root ");
  run(L, "io.write 'script ' local a, b = ask 'service' io.write ' script ' "
         "return a, b, later");
  run(L, "return pcall(ask, {})");
  run(L, "fail()");
  run(L, "return protect(fail)");
  run(L, "pause()");
  run(L, "return tostring(inner.box()), counts()");
  run(L, "local function f() return 1 + select(2, assert(pcall(f))) end "
         "return select(2, pcall(f)):match 'C stack overflow'");

  lua_pushcfunction(L, trace);
  luaL_loadstring(L, "error 'traced'");
  SHOW(lua_pcall(L, 0, 0, 1));
  luaL_where(L, 0);
  luaL_traceback(L, L, "from the root", 0);
  dump(L);

  lua_sethook(L, hook, LUA_MASKLINE, 5);
  SHOW(lua_gethookmask(L) + lua_gethookcount(L));
  run(L, "local a = 1\nlocal b = 2\nlocal c = 3\nlocal d = 4");
  lua_sethook(L, NULL, 0, 0);
  lua_setwarnf(L, warn, NULL);
  lua_warning(L, "careful", 0);
  lua_setallocf(L, allocate, NULL);
  run(L, "return counts()");
}

static void coroutines(lua_State *L) {
  lua_State *co = lua_newthread(L);
  luaL_loadstring(L, "return protect(function() print(pause(1, 2)) "
                     "coroutine.yield 'again' fail() end)");
  lua_xmove(L, co, 1);
  for (int arguments = 0, results; arguments < 4; arguments++) {
    for (int i = 0; i < arguments; i++)
      lua_pushinteger(co, 10 + i);
    SHOW(lua_resume(co, L, arguments, &results));
    SHOW(lua_status(co) + lua_isyieldable(co));
    dump(co);
  }
  SHOW(lua_resetthread(co));
  dump(L);
}

static char image[4096];
static size_t image_size;

static int save(UNUSED lua_State *L, const void *piece, size_t size,
                void *limit) {
  if (image_size + size > *(size_t *)limit)
    return 42;
  memcpy(image + image_size, piece, size);
  image_size += size;
  return 0;
}

static const char *restore(UNUSED lua_State *L, void *offset, size_t *size) {
  size_t start = *(size_t *)offset;
  *size = start < 5 ? 1 : image_size - start;
  *(size_t *)offset += *size;
  return image + start;
}

static void load_file(lua_State *L, const char *head, const char *body,
                      size_t size, const char *mode) {
  FILE *file = fopen("chunk", "w");
  fputs(head, file);
  fwrite(body, 1, size, file);
  fclose(file);
  int status = luaL_loadfilex(L, "chunk", mode);
  printf("%d, ", status ? status : -lua_pcall(L, 0, 1, 0));
  dump(L);
}

static void chunks(lua_State *L) {
  (void)luaL_dostring(L,
                      "return load('return #\"' .. ('x'):rep(3000) .. '\"')");
  size_t limit = 20, offset = 0;
  SHOW(lua_dump(L, save, &limit, 1));
  limit = sizeof image, image_size = 0;
  SHOW(lua_dump(L, save, &limit, 1));
  SHOW(lua_load(L, restore, &offset, "=image", "b"));
  lua_call(L, 0, 1);
  dump(L);

  const char *heads[] = {
      "", "#!lua\n", "\xef\xbb\xbf", "\xef\xbb\xbf#\n", "\xef\xbb", "#"};
  for (int i = 0; i < 6; i++) {
    load_file(L, heads[i], "", 0, NULL);
    load_file(L, heads[i], "error'x'", 8, NULL);
    load_file(L, heads[i], image, image_size, NULL);
    load_file(L, heads[i], image, image_size, "t");
    load_file(L, heads[i], image, 2000, NULL);
  }
  SHOW(luaL_loadfile(L, "missing"));
  SHOW(luaL_loadfile(L, "."));
  SHOW(luaL_dofile(L, NULL));
  dump(L);

  luaL_loadstring(L, "return print");
  luaL_loadstring(L, "return type");
  lua_newtable(L);
  TEXT(lua_setupvalue(L, 1, 1));
  TEXT(lua_getupvalue(L, 1, 2));
  lua_upvaluejoin(L, 2, 1, 1, 1);
  SHOW(lua_upvalueid(L, 1, 1) == lua_upvalueid(L, 2, 1));
  lua_call(L, 0, 1);
  dump(L);
}

static void states(lua_State *L) {
  luaL_checkversion(L);
  SHOW(lua_version(L) + lua_setcstacklimit(L, 0));
  SHOW(lua_gc(L, LUA_GCSETPAUSE, 160));
  SHOW(lua_gc(L, LUA_GCGEN, 10, 50));
  SHOW(lua_gc(L, LUA_GCINC, 0, 0, 0));
  SHOW(lua_gc(L, LUA_GCSETPAUSE, 200));
  static const lua_CFunction libraries[] = {
      luaopen_base,  luaopen_coroutine, luaopen_table, luaopen_io,
      luaopen_os,    luaopen_string,    luaopen_utf8,  luaopen_math,
      luaopen_debug, luaopen_package};
  lua_State *other = lua_newstate(allocate, NULL);
  for (char name[] = "a"; *name <= 'j'; ++*name)
    luaL_requiref(other, name, libraries[*name - 'a'], 1);
  lua_settop(other, 0);
  lua_getglobal(other, "_VERSION");
  run(other, "return f.upper 'x', h.floor(2.5), string");
  lua_close(other);
}

#define RUN(part) puts("== " #part), part(L)

int main(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  RUN(stack);
  RUN(threads);
  RUN(tables);
  RUN(bindings);
  RUN(coroutines);
  RUN(chunks);
  RUN(states);
  lua_close(L);
}
