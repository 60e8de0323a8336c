// Runs small pieces of code under a label, with no compiler or runtime support.
#ifndef LBOX_TEST_KERNEL_HARNESS_H
#define LBOX_TEST_KERNEL_HARNESS_H

#include "abi/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define PAGE ((long)LBOX_PAGE_SIZE)

// A and B are incomparable, and both dominate AB. A uses both PTE fields.
enum {
  TOP = LBOX_LABEL_TOP,
  A = 1 << (LBOX_LABEL_BITS - 1) | 1,
  B = 6,
  AB = LBOX_MEET(A, B),
  PUBLIC = LBOX_LABEL_BOTTOM
};

#define EXPECT(actual, wanted)                                                 \
  expect((long)(actual), (long)(wanted), #actual, __FILE__, __LINE__)
void expect(long actual, long wanted, const char *what, const char *file,
            int line);

// System calls that return minus an errno. Missing arguments are 0.
long system_call(long, long, long, long, long, long, long a6, long a7);
#define CALL_PADDED(a7, a6, a, b, c, d, e, f, ...)                             \
  system_call((long)(a), (long)(b), (long)(c), (long)(d), (long)(e),           \
              (long)(f), a6, a7)
#define call(name, ...)                                                        \
  CALL_PADDED(SYS_##name, 0, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define call_for(label, name, ...)                                             \
  CALL_PADDED(SYS_##name | LBOX_SYSCALL_ON_BEHALF, label, __VA_ARGS__, 0, 0,   \
              0, 0, 0, 0)
#define relabel(start, size, label)                                            \
  call(prctl, LBOX_PR_RELABEL, start, size, label)
long with_tp(long tp, long number, long a0);

// Fresh, untouched, private memory.
void *map(long size, int label);

// The label that the hardware enforces, found by loading under each bit.
int label_of(const void *address);

extern const char stub_load[], stub_store[], stub_amo[], stub_watch[],
    stub_break[], stub_break_with_sp[], stub_ecall[], stub_rdtime[],
    stub_counters[], stub_call[], stub_jump[], stub_land[], stub_plain[],
    return_pad[], trapping_entry[];

// The copy of a stub on the page of code that has this label.
char *code(int label, const char *stub);
void *page_of(const void *address);

// What a stub returned and with which P, or the signal that it raised.
struct result {
  long value, label;
};
struct outcome {
  struct result result;
  int signal, code, actor, page;
  void *address;
  uint32_t state, instruction;
};
struct result enter(long a0, long a1, const void *code);
struct outcome attempt(const void *code, const void *a0, long a1);

#define STATE(p, f, c)                                                         \
  ((p) << LBOX_STATE_P_SHIFT | (f) << LBOX_STATE_F_SHIFT |                     \
   (c) << LBOX_STATE_C_SHIFT)
uint32_t *saved_state(void *context);
unsigned long *saved_pc(void *context);
void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags);

// These return the exit status, or minus the signal that ended the process.
int wait_for(pid_t child);
int in_child(void (*function)(void));

void wait_until_asleep(pid_t thread);

#endif
