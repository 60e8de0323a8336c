/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * What a program from "lbox-generate --signatures" is written in. It has three
 * sides, and each compilation chooses two sets of them: DEFINE, whose functions
 * it defines, and ANNOTATE, whose annotations it sees.
 */
#ifndef SIGNATURES_H
#define SIGNATURES_H

#include "values.h"
#include <lbox.h>
#include <stdarg.h>

#define ROOT 1
#define LEFT 2
#define RIGHT 4
#define ALL 7

#ifdef BREAK_INOUT
#undef LBOX_INOUT
#define LBOX_INOUT LBOX_IN
#endif

#define ROOT_ENTRY LBOX_ENTRY("root") LBOX_CALLERS("left", "right")
#define LEFT_ENTRY LBOX_ENTRY("left")
#define RIGHT_ENTRY LBOX_ENTRY("right") LBOX_CALLERS("left")

#define SHAPE(name, kind, ...)                                                 \
  static const struct shape name##_shape = {kind, sizeof(name),                \
                                            _Alignof(name), __VA_ARGS__}
#define SCALAR(name, type, bits)                                               \
  typedef type name;                                                           \
  SHAPE(name, NUMBER, bits)
#define VECTOR(name, element, count)                                           \
  typedef element name __attribute__((ext_vector_type(count)));                \
  SHAPE(name, NUMBER, 8 * sizeof(element) * (count))
#define RECORD(name, ...)                                                      \
  static const struct member name##_members[] = {__VA_ARGS__};                 \
  SHAPE(name, MEMBERS, 0, sizeof name##_members / sizeof(struct member),       \
        name##_members)
#define FIELD(record, name, type, count)                                       \
  { offsetof(record, name), count, &type##_shape }
#define BIT_FIELD(record, name)                                                \
  { .mask = &(const record){.name = -1}, }

SCALAR(boolean, bool, 1);
SCALAR(character, char, 8);
SCALAR(i8, int8_t, 8);
SCALAR(u8, uint8_t, 8);
SCALAR(i16, int16_t, 16);
SCALAR(u16, uint16_t, 16);
SCALAR(i32, int32_t, 32);
SCALAR(u32, uint32_t, 32);
SCALAR(i64, int64_t, 64);
SCALAR(u64, uint64_t, 64);
SCALAR(i128, __int128, 128);
SCALAR(u128, unsigned __int128, 128);
SCALAR(enum8, enum __attribute__((packed)) narrow{NARROW = -1}, 8);
SCALAR(enum32, enum usual{USUAL}, 32);
SCALAR(enum64, enum wide{WIDE = 1L << 40}, 64);
SCALAR(f16, _Float16, 16);
SCALAR(f32, float, 32);
SCALAR(f64, double, 64);
SCALAR(f128, long double, 128);
SCALAR(complex32, _Complex float, 64);
SCALAR(complex64, _Complex double, 128);
SCALAR(complex128, _Complex long double, 256);
SCALAR(complex_int, _Complex int, 64);

typedef char *data_pointer;
SHAPE(data_pointer, DATA_POINTER, 0);
typedef int (*function_pointer)(int);
SHAPE(function_pointer, FUNCTION_POINTER, 0);

#define CALLER static __attribute__((noinline))
#define BEGIN(seed)                                                            \
  struct trace trace;                                                          \
  begin_trace(&trace, __func__, seed)
#define END() end_trace(&trace)

#define FILL(type, values, count) fill(&trace, &type##_shape, values, count)
#define VALUE(type, name)                                                      \
  type name;                                                                   \
  FILL(type, &(name), 1)
#define ARRAY(type, name, count)                                               \
  type name[count];                                                            \
  FILL(type, name, count)
#define STRING(name, size)                                                     \
  char name[size];                                                             \
  fill_string(&trace, name, size)

#define SEE(type, values, count) see(&trace, &type##_shape, values, count)
/* A copy, since Clang may leave an over-aligned parameter misaligned. */
#define SEE_VALUE(type, name)                                                  \
  do {                                                                         \
    type copy = name;                                                          \
    SEE(type, &copy, 1);                                                       \
  } while (0)
/* Optimised code takes the upper bits of a narrow integer's register on trust. */
#define SEE_INTEGER(type, name)                                                \
  see_number(&trace, (u64)(name) + 3 * (u64)((u128)(name) >> 64))

/* The optimiser cannot see through these. */
#define PASS(array) ((void *volatile){array})
#define POINTER_TO(function) ((__typeof__(function) *volatile){function})

/* Values that sit in saved registers during a plain call. */
#define KEEP_LIVE()                                                            \
  u64 live_integer = draw(&trace);                                             \
  f64 live_float = (u32)draw(&trace);                                          \
  __asm__ volatile("" : "+r"(live_integer), "+f"(live_float))
#define SEE_LIVE() see_number(&trace, live_integer + (u64)live_float)

#if ANNOTATE & ROOT
ROOT_ENTRY
#endif
int root_probe(int number);

#if ANNOTATE & LEFT
LEFT_ENTRY
#endif
void call_from_left(void);

#if ANNOTATE & RIGHT
RIGHT_ENTRY
#endif
int right_probe(int number);

#if DEFINE & ROOT
int root_probe(int number) { return number + 1; }

void call_from_root(void);

int main(void) {
  call_from_root();
  call_from_left();
  return 0;
}
#endif

#if DEFINE & RIGHT
int right_probe(int number) { return -number; }
#endif

#endif
