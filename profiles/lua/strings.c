/* SPDX-License-Identifier: MIT */
/* The root's versions of the functions that return or format a string. */
#include "gates.h"
#ifdef __LATTICE_BOX__
#include <string.h>

static const char *with_size(const char *s, size_t *size) {
  if (size)
    *size = s ? strlen(s) : 0;
  return s;
}

/* After a fault, the error message that a failed call promises is its cause. */
static const char *cause_of_fault(void) {
  static _Thread_local struct lbox_fault fault;
  lbox_t lua = lbox_find("lua");
  return lbox_is_faulted(lua) && lbox_last_fault(lua, &fault) ? fault.cause
                                                              : NULL;
}

const char *lua_tolstring(lua_State *L, int at, size_t *size) {
  size_t copied = 0;
  const char *s = lbox_lua_tolstring(L, at, &copied);
  if (!s || !copied || s[copied - 1])
    return with_size(cause_of_fault(), size);
  if (size)
    *size = copied - 1;
  return s;
}

/* For the functions that never return null, and have no way to fail. */
static const char *string_at(lua_State *L, int at, size_t *size) {
  const char *s = lua_tolstring(L, at, size);
  if (s)
    return s;
  lbox_lua_push_string(L, "Lua gave the root no string");
  lua_error(L);
  return "";
}

const char *lbox_lua_top(lua_State *L) { return lua_tostring(L, -1); }

const char *(lua_pushstring)(lua_State *L, const char *s) {
  return lua_pushstring(L, s);
}

const char *(lua_pushlstring)(lua_State *L, const char *s, size_t size) {
  return lua_pushlstring(L, s, size);
}

const char *lua_typename(lua_State *L, int type) {
  const char *name = lbox_lua_typename(L, type);
  return name ? name : "no value";
}

const char *luaL_tolstring(lua_State *L, int at, size_t *size) {
  lbox_lua_push_description(L, at);
  return string_at(L, -1, size);
}

const char *luaL_gsub(lua_State *L, const char *s, const char *from,
                      const char *to) {
  lbox_lua_push_replaced(L, s, from, to);
  return string_at(L, -1, NULL);
}

const char *luaL_checklstring(lua_State *L, int at, size_t *size) {
  if (!lua_isstring(L, at))
    luaL_typeerror(L, at, "string");
  return string_at(L, at, size);
}

const char *luaL_optlstring(lua_State *L, int at, const char *preset,
                            size_t *size) {
  return lua_isnoneornil(L, at) ? with_size(preset, size)
                                : luaL_checklstring(L, at, size);
}

/* The root finds the index, since the application will trust it. */
int luaL_checkoption(lua_State *L, int at, const char *preset,
                     const char *const options[]) {
  const char *name =
      preset ? luaL_optstring(L, at, preset) : luaL_checkstring(L, at);
  for (int i = 0; options[i]; i++)
    if (!strcmp(options[i], name))
      return i;
  luaL_argerror(L, at, lua_pushfstring(L, "invalid option '%s'", name));
  return 0;
}

static void push_conversion(lua_State *L, char kind, va_list *arguments) {
  char text[32];
  switch (kind) {
  case 's': {
    const char *s = va_arg(*arguments, const char *);
    lbox_lua_push_string(L, s ? s : "(null)");
    break;
  }
  case 'c':
  case '%':
    text[0] = kind == 'c' ? (char)va_arg(*arguments, int) : '%';
    lbox_lua_push_bytes(L, text, 1);
    break;
  case 'd':
    lua_pushinteger(L, va_arg(*arguments, int));
    break;
  case 'I':
    lua_pushinteger(L, va_arg(*arguments, LUAI_UACINT));
    break;
  case 'f':
    lua_pushnumber(L, va_arg(*arguments, LUAI_UACNUMBER));
    break;
  case 'p':
    lua_pointer2str(text, sizeof text, va_arg(*arguments, void *));
    lbox_lua_push_string(L, text);
    break;
  case 'U':
    lbox_lua_push_utf8(L, va_arg(*arguments, long));
    break;
  default:
    luaL_error(L, "invalid option '%%%c' to 'lua_pushfstring'", kind);
  }
}

/* The root reads the format, since variable arguments have no contracts. */
const char *lua_pushvfstring(lua_State *L, const char *format, va_list list) {
  va_list arguments;
  va_copy(arguments, list);
  /* Lua's own needs one free slot, and this needs three. */
  luaL_checkstack(L, 3, NULL);
  for (int pieces = 1;; pieces = 3) {
    size_t size = strcspn(format, "%");
    lbox_lua_push_bytes(L, format, size);
    lua_concat(L, pieces);
    format += size;
    if (!*format)
      break;
    push_conversion(L, format[1], &arguments);
    format += format[1] ? 2 : 1;
  }
  va_end(arguments);
  return string_at(L, -1, NULL);
}

const char *lua_pushfstring(lua_State *L, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *s = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  return s;
}

int luaL_error(lua_State *L, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  luaL_where(L, 1);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  lua_concat(L, 2);
  return lua_error(L);
}

#endif
