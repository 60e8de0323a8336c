/* SPDX-License-Identifier: MIT */
/*
 * SQLite's formats. The root has to read a format to know its arguments, and so
 * it writes the strings too: they never cross, and the library has no say in
 * how they are quoted. The library writes numbers, one at a time.
 */
#include "builder.h"
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* SQLite's scratch space, and more than any number needs without padding. */
enum { SCRATCH = 70, LONGEST_NUMBER = 400 };

struct conversion {
  bool is_left, is_alternate, counts_characters, pads_with_zeros, has_commas;
  char sign, letter;
  bool is_long;
  int width, precision;
};

static int read_digits(const char **format) {
  unsigned number = 0;
  while (isdigit(**format))
    number = number * 10 + *(*format)++ - '0';
  return number & INT_MAX;
}

static bool read_flag(struct conversion *c, char flag) {
  switch (flag) {
  case '-':
    return c->is_left = true;
  case '#':
    return c->is_alternate = true;
  case '!':
    return c->counts_characters = true;
  case '0':
    return c->pads_with_zeros = true;
  case ',':
    return c->has_commas = true;
  case '+':
  case ' ':
    return c->sign = flag;
  default:
    return false;
  }
}

/* Returns the place of the conversion's letter. */
static const char *read_conversion(const char *format, struct conversion *c,
                                   va_list *arguments) {
  *c = (struct conversion){.precision = -1};
  while (read_flag(c, *format))
    format++;
  if (*format == '*') {
    int width = va_arg(*arguments, int);
    c->is_left |= width < 0;
    c->width = width == INT_MIN ? 0 : abs(width);
    format++;
  } else {
    c->width = read_digits(&format);
  }
  if (*format == '.' && *++format == '*') {
    int precision = va_arg(*arguments, int);
    c->precision = precision == INT_MIN ? -1 : abs(precision);
    format++;
  } else if (format[-1] == '.') {
    c->precision = read_digits(&format);
  }
  if ((c->is_long = *format == 'l'))
    format += 1 + (format[1] == 'l');
  c->letter = *format;
  return format;
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static size_t measure(const struct conversion *c, const char *text) {
  if (c->precision < 0)
    return strlen(text);
  if (!c->counts_characters)
    return strnlen(text, c->precision);
  size_t size = 0;
  for (int left = c->precision; left && text[size]; left--)
    if ((text[size++] & 0xc0) == 0xc0)
      while (continues_character(text[size]))
        size++;
  return size;
}

/* Writes text with each quote doubled. Returns false if the format must end. */
static bool write_text(sqlite3_str *s, const struct conversion *c,
                       const char *text, char quote, bool encloses) {
  size_t size = measure(c, text), quotes = 0, continuations = 0;
  if (quote || (c->counts_characters && c->width))
    for (size_t i = 0; i < size; i++) {
      quotes += text[i] == quote;
      continuations += c->counts_characters && continues_character(text[i]);
    }
  /* SQLite gives up on what it could not quote in the buffer as a whole. */
  size_t needed = size + quotes + 3;
  if (quote && needed > SCRATCH && !s->limit &&
      (s->error || needed > s->capacity))
    return false;

  size_t shown = size + quotes + 2 * encloses - continuations;
  int padding = (size_t)c->width > shown ? c->width - shown : 0;
  if (padding && !c->is_left)
    sqlite3_str_appendchar(s, padding, ' ');
  if (encloses)
    GLUE(append)(s, &quote, 1);
  for (; quotes; quotes--) {
    size_t run = (const char *)memchr(text, quote, size) - text + 1;
    GLUE(append)(s, text, run);
    GLUE(append)(s, &quote, 1);
    text += run;
    size -= run;
  }
  GLUE(append)(s, text, size);
  if (encloses)
    GLUE(append)(s, &quote, 1);
  if (padding && c->is_left)
    sqlite3_str_appendchar(s, padding, ' ');
  return true;
}

static bool ask_library(sqlite3_str *s, const struct conversion *c,
                        union number number, bool is_real) {
  char format[16] = "%", *end = format + 1;
  const char flags[] = {
      c->is_left ? '-' : 0,           c->is_alternate ? '#' : 0,
      c->counts_characters ? '!' : 0, c->pads_with_zeros ? '0' : 0,
      c->has_commas ? ',' : 0,        c->sign};
  for (size_t i = 0; i < sizeof flags; i++)
    if (flags[i])
      *end++ = flags[i];
  memcpy(end, (char[]){'*', '.', '*', 'l', 'l', c->letter, '%', 'n'}, 8);

  size_t capacity =
      LONGEST_NUMBER + 2ULL * c->width + 4ULL * (c->precision + 1ULL);
  size_t most = s->limit ? s->limit + 1 : s->capacity;
  capacity = capacity < most ? capacity : most;
  char small[2 * LONGEST_NUMBER];
  char *text = capacity <= sizeof small ? small : sqlite3_malloc64(capacity);
  /* Any other negative precision would lose its sign. */
  int precision = c->precision < 0 ? INT_MIN : c->precision;
  int size = text ? INSIDE(format)(text, capacity, format, c->width, precision,
                                   number, is_real, s->limit)
                  : -1;
  if (size >= 0)
    GLUE(append)(s, text, size);
  else
    GLUE(spoil)(s, SQLITE_NOMEM);
  if (text != small)
    free(text);
  return size >= 0;
}

static bool write_integer(sqlite3_str *s, const struct conversion *c,
                          bool is_signed, va_list *arguments) {
  sqlite3_int64 number = c->is_long ? va_arg(*arguments, sqlite3_int64)
                         : is_signed
                             ? va_arg(*arguments, int)
                             : (sqlite3_int64)va_arg(*arguments, unsigned);
  if (c->letter != 'd' || c->width || c->precision >= 0 || c->sign ||
      c->has_commas)
    return ask_library(s, c, (union number){number}, false);
  /* The commonest conversion of all is not worth a gate. */
  char digits[20], *start = digits + sizeof digits;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do
    *--start = '0' + rest % 10;
  while (rest /= 10);
  if (number < 0)
    *--start = '-';
  GLUE(append)(s, start, digits + sizeof digits - start);
  return true;
}

static bool convert(sqlite3_str *s, struct conversion *c, va_list *arguments) {
  char *text;
  switch (c->letter) {
  case 's':
  case 'z':
    text = va_arg(*arguments, char *);
    write_text(s, c, text ? text : "", 0, false);
    if (c->letter == 'z')
      sqlite3_free(text);
    return true;
  case 'q':
  case 'w':
    text = va_arg(*arguments, char *);
    return write_text(s, c, text ? text : "(NULL)",
                      c->letter == 'w' ? '"' : '\'', false);
  case 'Q':
    text = va_arg(*arguments, char *);
    return write_text(s, c, text ? text : "NULL", '\'', text);
  case '%':
    c->precision = -1;
    return write_text(s, c, "%", 0, false);
  case 'n':
    *va_arg(*arguments, int *) = s->length;
    return true;
  case 'd':
  case 'i':
  case 'r':
    return write_integer(s, c, true, arguments);
  case 'p':
    c->is_long = true;
    __attribute__((fallthrough));
  case 'u':
  case 'o':
  case 'x':
  case 'X':
  case 'c':
    return write_integer(s, c, false, arguments);
  case 'f':
  case 'e':
  case 'E':
  case 'g':
  case 'G':
    return ask_library(s, c, (union number){.real = va_arg(*arguments, double)},
                       true);
  default:
    return false;
  }
}

void sqlite3_str_vappendf(sqlite3_str *s, const char *format, va_list given) {
  va_list arguments;
  va_copy(arguments, given);
  for (struct conversion c; *format; format++) {
    /* A % at the very end stands for itself. */
    const char *start = format;
    while (*format && (*format != '%' || !format[1]))
      format++;
    if (format != start)
      GLUE(append)(s, start, format - start);
    if (!*format)
      break;
    format = read_conversion(format + 1, &c, &arguments);
    if (!convert(s, &c, &arguments))
      break;
  }
  va_end(arguments);
}
