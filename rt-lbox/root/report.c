/* SPDX-License-Identifier: MIT */
/* Writes reports, and ends the process. */
#define _GNU_SOURCE
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/symbols.h"
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_LINE = 1024, CANNOT_RUN = 126 };

static void say_list(const char *format, va_list arguments) {
  char line[MAX_LINE];
  int length = vsnprintf(line, sizeof line, format, arguments);
  KERNEL(write, STDERR_FILENO, (long)line,
         length < MAX_LINE ? length : MAX_LINE - 1);
}

#define SAY_REST(format)                                                       \
  do {                                                                         \
    va_list arguments;                                                         \
    va_start(arguments, format);                                               \
    say_list(format, arguments);                                               \
    va_end(arguments);                                                         \
  } while (0)

void __lbox_say(const char *format, ...) { SAY_REST(format); }

void __lbox_die(int signal) {
  struct kernel_sigaction action = {.handler = SIG_DFL};
  unsigned long only = 1UL << (signal - 1);
  KERNEL(rt_sigaction, signal, (long)&action, 0, sizeof only);
  KERNEL(rt_sigprocmask, SIG_UNBLOCK, (long)&only, 0, sizeof only);
  KERNEL(tkill, KERNEL(gettid, 0), signal);
  for (;;)
    KERNEL(exit_group, 128 + signal);
}

void __lbox_stop(const char *format, ...) {
  __lbox_say("lbox: ");
  SAY_REST(format);
  __lbox_say("\n");
  for (;;)
    KERNEL(exit_group, CANNOT_RUN);
}

void __lbox_say_culprit(const char *what, unsigned label) {
  const struct lbox_compartment *c = __lbox_by_label[label & LBOX_LABEL_MASK];
  __lbox_say("lbox: %s in compartment '%s' (label 0x%03x)\n", what,
             c ? c->name : "?", label);
}

void __lbox_say_place(const char *role, uintptr_t address) {
  struct symbol symbol = __lbox_symbolize(address);
  if (symbol.name)
    __lbox_say("  %-9s %.*s+0x%zx (0x%lx)\n", role, symbol.length, symbol.name,
               symbol.offset, address);
  else
    __lbox_say("  %-9s 0x%lx\n", role, address);
}

static bool is_mapped(uintptr_t address) {
  return !KERNEL(msync, page_down(address), 1, MS_ASYNC);
}

void __lbox_say_address(uintptr_t address) {
  __lbox_say_place("address", address);
  struct whereabouts where = __lbox_locate(address);
  if (!where.owner)
    __lbox_say("  which is  public and read-only (label 0x%03x)\n",
               LBOX_LABEL_BOTTOM);
  else if (!where.part && !is_mapped(address))
    __lbox_say("  which is  not mapped\n");
  else
    __lbox_say("  which is  in %s of compartment '%s' (label 0x%03x)\n",
               where.part ? where.part : "the stack or heap", where.owner->name,
               where.owner->label);
}

void __lbox_violation(const struct lbox_compartment *c, uintptr_t address,
                      const char *format, ...) {
  __lbox_say_culprit("fault", c->label);
  __lbox_say("  cause     ");
  SAY_REST(format);
  __lbox_say("\n");
  if (address)
    __lbox_say_address(address);
  __lbox_die(SIGSEGV);
}
