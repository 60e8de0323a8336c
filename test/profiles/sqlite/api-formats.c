// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The variadic formats and the string builder, with the root's own strings.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"
#include <math.h>

// Formats in each way, and into buffers that are too small.
static void try(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  show_text(format, text);
  sqlite3_free(text);
  for (int size = 1; size < 100; size *= 9) {
    char buffer[100];
    memset(buffer, '#', sizeof buffer);
    va_start(arguments, format);
    MUST(sqlite3_vsnprintf(size, buffer, format, arguments) == buffer);
    va_end(arguments);
    MUST(buffer[size] == '#');
    puts(buffer);
  }
}

static void try_each_conversion(const char *modifiers) {
  static const char *const texts[] = {
      NULL, "", "it's \"\xc3\xa9t\xc3\xa9\"",
      "'a text that is longer than the scratch space that SQLite quotes short "
      "ones in'"};
  for (const char *letter = "diuxXorcpfeEgGsqQw%Ty"; *letter; letter++) {
    char format[32];
    snprintf(format, sizeof format, "<%%%s%c>", modifiers, *letter);
    for (int i = 0; i < 4; i++)
      if (strchr("sqQw", *letter))
        try(format, texts[i]);
      else if (strchr("feEgG", *letter))
        try(format, (double[]){0, -1234.5678, 1e300, NAN}[i]);
      else if (strchr(modifiers, 'l') || *letter == 'p')
        try(format, (long long[]){0x41, -1, INT64_MIN, 1LL << 40 | 0xe9}[i]);
      else
        try(format, (int[]){0x41, -1234567, INT32_MIN, 0x4e16}[i]);
  }
}

static void append(sqlite3_str *s, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_str_vappendf(s, format, arguments);
  va_end(arguments);
}

static void build(sqlite3 *db) {
  sqlite3_str *s = sqlite3_str_new(db);
  SHOW_TEXT(sqlite3_str_value(s));
  sqlite3_str_appendall(s, "forgotten");
  sqlite3_str_reset(s);
  for (int i = 0; i < 12; i++) {
    sqlite3_str_appendf(s, "%Q", "a'b");
    append(s, "%z%.1f", sqlite3_mprintf("%d", i), 0.25);
    sqlite3_str_append(s, ", and", 1);
    sqlite3_str_appendchar(s, i, '.');
    printf("%d %d\n", sqlite3_str_length(s), sqlite3_str_errcode(s));
  }
  SHOW_TEXT(sqlite3_str_value(s));
  char *text = sqlite3_str_finish(s);
  SHOW_TEXT(text);
  sqlite3_free(text);
}

int main(void) {
  char name[] = "O'Neil \"Jr\"", unended[3] = "abc";
  // CHECK: = 'O''Neil "Jr"' 'O''Neil "Jr"' NULL "O'Neil ""Jr"""
  try("'%q' %Q %Q \"%w\"", name, name, NULL, name);
  static const char *const modifiers[] = {
      "",       "l",        "ll",  "14",  "-14", "014", "+",         " ",
      "#",      ",",        ",ll", "!",   ".",   ".3",  "!.7",       "!14",
      "-!14.8", "0,14.2ll", ".90", "900", "5-",  "lll", "-+#!0,3.2l"};
  for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++)
    try_each_conversion(modifiers[i]);
  try("%*s|%*d|%.*s|%.*f|%*.*Q", 5, "a", -4, 7, 3, unended, -2, 0.125, -8, 2,
      name);
  try("%.*s|%*s|%.3c", INT32_MIN, "whole", INT32_MIN, "b", 'z');
  try("");
  try("100%");
  try("cut%5");
  int place = 0;
  char *text =
      sqlite3_mprintf("%z, %n%c%z", sqlite3_mprintf("one"), &place, 0, NULL);
  show_bytes(text, place + 2);
  sqlite3_free(text);
  SHOW_TEXT(sqlite3_snprintf(0, name, "untouched"));

  sqlite3 *db = connect_to(":memory:");
  build(NULL);
  sqlite3_limit(db, SQLITE_LIMIT_LENGTH, 100);
  // CHECK: 0 18
  build(db);
  MUST(!sqlite3_str_finish(sqlite3_str_new(db)));
}
