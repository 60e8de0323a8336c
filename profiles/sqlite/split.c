/* SPDX-License-Identifier: MIT */
/*
 * Finds the end of a script's first statement, so that preparing each in turn
 * does not copy all the rest. SQLite cannot be tried on a part, since preparing
 * has effects. Too much is harmless: SQLite still decides where the tail is.
 */
#include "root.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Less than this is cheaper to copy than to split. */
enum { SHORT = 256 };

struct text {
  const char *start;
  size_t limit;
};

static int at(struct text t, size_t i) {
  return i < t.limit ? (unsigned char)t.start[i] : 0;
}

static bool is_word_byte(int c) {
  return isalpha(c) || isdigit(c) || c == '_' || c == '$' || c >= 0x80;
}

static size_t past(struct text t, size_t i, int closer) {
  while (at(t, i) && at(t, i) != closer)
    i++;
  return i + !!at(t, i);
}

/* The end of the space or comment at i, or i. */
static size_t skip_space(struct text t, size_t i) {
  int c = at(t, i);
  if (isspace(c))
    return i + 1;
  if (c == 0xef && at(t, i + 1) == 0xbb && at(t, i + 2) == 0xbf)
    return i + 3;
  if (c == '-' && at(t, i + 1) == '-')
    return past(t, i, '\n');
  if (c != '/' || at(t, i + 1) != '*')
    return i;
  for (i += 2; at(t, i);)
    if (at(t, i = past(t, i, '*')) == '/')
      return i + 1;
  return i;
}

static size_t skip_token(struct text t, size_t i) {
  int c = at(t, i++);
  if (c == '\'' || c == '"' || c == '`' || c == '[')
    return past(t, i, c == '[' ? ']' : c);
  if (c == '$' || c == '@' || c == ':' || c == '#') {
    while (is_word_byte(at(t, i)) || at(t, i) == ':')
      i++;
    /* A parameter may be named as in Tcl, with anything in parentheses. */
    if (at(t, i) == '(')
      while (at(t, i) && !isspace(at(t, i)) && at(t, i++) != ')')
        continue;
  } else if (is_word_byte(c)) {
    while (is_word_byte(at(t, i)))
      i++;
  }
  return i;
}

static bool is(const char *token, size_t size, const char *word) {
  return size == strlen(word) && !strncasecmp(token, word, size);
}

size_t GLUE(first_statement)(const char *sql, size_t limit) {
  size_t length = strnlen(sql, limit < SHORT ? limit : SHORT);
  if (length < SHORT)
    return length;
  struct text t = {sql, limit};
  /* A trigger holds semicolons, and ends with "; END ;". */
  enum { EMPTY, PLAIN, CREATE, BODY, SEMICOLON, END } state = EMPTY;
  size_t i = 0;
  for (long depth = 0; at(t, i);) {
    size_t start = i;
    if ((i = skip_space(t, start)) != start)
      continue;
    i = skip_token(t, start);
    const char *token = sql + start;
    size_t size = i - start;
    depth += (*token == '(') - (*token == ')');
    if (*token == ';') {
      if (state != EMPTY && state != BODY && state != SEMICOLON && depth <= 0)
        break;
      state = state >= BODY ? SEMICOLON : state;
    } else if (state >= BODY) {
      state = state == SEMICOLON && is(token, size, "end") ? END : BODY;
    } else if (state == CREATE && is(token, size, "trigger")) {
      state = BODY;
    } else if (state != CREATE ||
               !(is(token, size, "temp") || is(token, size, "temporary"))) {
      state = is(token, size, "create") ? CREATE : PLAIN;
    }
  }
  return i;
}
