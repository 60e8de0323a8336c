/* SPDX-License-Identifier: MIT */
/* Writes reports, and ends the process. */
#define _GNU_SOURCE
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/signals.h"
#include "rt-lbox/root/symbols.h"
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_LINE = 1024, CANNOT_RUN = 126 };

static void say_list(const char *format, va_list arguments) {
  if (!__lbox_is_stderr(STDERR_FILENO))
    return;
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
  end_learning();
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

static void say_place(const char *role, uintptr_t address) {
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

static void say_address(uintptr_t address) {
  say_place("address", address);
  struct whereabouts where = __lbox_locate(address);
  if (!where.owner)
    __lbox_say("  which is  %s (label 0x%03x)\n",
               where.label == LBOX_LABEL_BOTTOM ? "public" : "shared",
               where.label);
  else if (!where.part && !is_mapped(address))
    __lbox_say("  which is  not mapped\n");
  else
    __lbox_say("  which is  in %s of compartment '%s' (label 0x%03x)\n",
               where.part ? where.part : "the stack or heap", where.owner->name,
               where.owner->label);
}

static const char *const headings[] = {
    [LBOX_FAULT_LABEL] = "label ",     [LBOX_FAULT_MEMORY] = "memory ",
    [LBOX_FAULT_LANDING] = "landing ", [LBOX_FAULT_GATE] = "gate ",
    [LBOX_FAULT_ABANDONED] = NULL,
};

void __lbox_die_of(const struct lbox_compartment *c) {
  /* One thread reports, undisturbed. */
  set_signal_mask(ALL_SIGNALS);
  __lbox_lock();
  const struct lbox_fault *fault = &c->last_fault.facts;
  __lbox_say("lbox: %sfault in compartment '%s' (label 0x%03x)\n",
             headings[fault->kind] ? headings[fault->kind] : "", c->name,
             c->label);
  /* For a bad access, the lines that follow say it better. */
  bool is_access = fault->pc && (fault->kind == LBOX_FAULT_LABEL ||
                                 fault->kind == LBOX_FAULT_MEMORY);
  if (!is_access)
    __lbox_say("  cause     %s\n", fault->cause);
  if (fault->kind == LBOX_FAULT_LANDING)
    say_place("last call", c->last_fault.last_call);
  else if (fault->pc)
    say_place("function", fault->pc);
  if (fault->address || is_access || fault->kind == LBOX_FAULT_LANDING)
    say_address(fault->address);
  __lbox_die(SIGSEGV);
}
