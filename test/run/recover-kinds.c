// Every kind of fault ends the call, in silence, in its value, whatever the
// type. The calls that follow do too, and run nothing, until a reset.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"

enum mistake {
  NONE,
  STRAY_READ,
  NULL_WRITE,
  STACK_OVERFLOW,
  STRAY_CALL,
  TRAP,
  BREAKPOINT,
  RAW_SYSTEM_CALL,
  BAD_POINTER,
  ABORT,
  EXIT,
  MISTAKES
};

static const int kinds[MISTAKES] = {
    [STRAY_READ] = LBOX_FAULT_LABEL,
    [NULL_WRITE] = LBOX_FAULT_MEMORY,
    [STACK_OVERFLOW] = LBOX_FAULT_MEMORY,
    [STRAY_CALL] = LBOX_FAULT_LANDING,
    [TRAP] = LBOX_FAULT_INSTRUCTION,
    [BREAKPOINT] = LBOX_FAULT_INSTRUCTION,
    [RAW_SYSTEM_CALL] = LBOX_FAULT_INSTRUCTION,
    [BAD_POINTER] = LBOX_FAULT_VALUE,
    [ABORT] = LBOX_FAULT_EXIT,
    [EXIT] = LBOX_FAULT_EXIT,
};

LBOX_COMPARTMENT("a") static uintptr_t in_root;
LBOX_COMPARTMENT("a") static int calls;
LBOX_CALLBACK("a") void logs(const char *text LBOX_STRING) { abort(); }

NOINLINE static int recurse(int depth) {
  char *memory = __builtin_alloca(64 << 10);
  return depth < 0 ? 0 : recurse(depth + 1) + *(char *)opaque(memory);
}

LBOX_COMPARTMENT("a") static void make(enum mistake mistake) {
  calls++;
  switch (mistake) {
  case STRAY_READ:
    (void)*(volatile char *)in_root;
    break;
  case NULL_WRITE:
    crash();
    break;
  case STACK_OVERFLOW:
    calls += recurse(0);
    break;
  case STRAY_CALL:
    ((void (*)(void))in_root)();
    break;
  case TRAP:
    __builtin_trap();
  case BREAKPOINT:
    __builtin_debugtrap();
    break;
  case RAW_SYSTEM_CALL:
    __asm__ volatile("ecall");
    break;
  case BAD_POINTER:
    logs((const char *)in_root);
    break;
  case ABORT:
    abort();
  case EXIT:
    exit(0);
  default:
    break;
  }
}

int main(void);

#define RESULT(name, type, good, bad)                                          \
  LBOX_ENTRY("a") LBOX_ON_FAULT(bad) type name(enum mistake m) {               \
    make(m);                                                                   \
    return good;                                                               \
  }                                                                            \
  static void try_##name(enum mistake m) {                                     \
    CHECK(name(m) == (type)(m ? (bad) : (good)));                              \
  }

RESULT(boolean, bool, false, true)
RESULT(narrow, signed char, 1, -128)
RESULT(narrow_unsigned, unsigned short, 1, 0xffff)
RESULT(word, unsigned, 1, 0x80000000)
RESULT(wide, long, 1, -0x123456789abcdef)
RESULT(widest, __int128, 1, -((__int128)3 << 100))
RESULT(single, float, 1, -0.5F)
RESULT(real, double, 1, __builtin_inf())
RESULT(quad, long double, 1, 1.0L / 3)
RESULT(pointer, int *, &calls, NULL)
RESULT(flag, void *, NULL, (void *)-1)

LBOX_ENTRY("a") LBOX_ON_FAULT() void nothing(enum mistake m) { make(m); }
static void try_nothing(enum mistake m) { nothing(m); }

static void try_by_pointer(enum mistake m) {
  long (*volatile f)(enum mistake) = wide;
  EXPECT(f(m) < 0, m != NONE);
}

static void (*const tries[])(enum mistake) = {
    try_boolean,   try_narrow, try_narrow_unsigned,
    try_word,      try_wide,   try_widest,
    try_single,    try_real,   try_quad,
    try_pointer,   try_flag,   try_nothing,
    try_by_pointer};

int main(void) {
  for (enum mistake m = NONE; m != MISTAKES; m++)
    for (size_t i = 0; i != COUNT(tries); i++) {
      in_root = (uintptr_t)main;
      tries[i](m);
      EXPECT(calls, 1);
      if (m != NONE) {
        tries[(i + 1) % COUNT(tries)](m);
        EXPECT(narrow(NONE), -128);
        EXPECT(calls, 1);
      }
      RECOVER("a", kinds[m]);
    }
}
