/* SPDX-License-Identifier: MIT */
/*
 * Explains a fault and ends the process. The blame goes by the label that the
 * hart had, never by the address of the instruction.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/fault.h"
#include "rt-lbox/root/functions.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <signal.h>
#include <string.h>
#include <ucontext.h>

enum { SIGNAL_STACK_SIZE = 256 << 10, ECALL = 0x73, REG_T0 = 5 };

static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};

/* In signal-entry.S. */
void __lbox_signal_entry(void);

bool __lbox_is_fault(long signal) {
  for (size_t i = 0; i != sizeof signals / sizeof *signals; i++)
    if (signal == signals[i])
      return true;
  return false;
}

/* With SS_AUTODISARM the kernel ignores sp, which a compartment chooses. */
void __lbox_catch_faults(void) {
  stack_t stack = {.ss_sp = __lbox_map_records(SIGNAL_STACK_SIZE),
                   .ss_size = SIGNAL_STACK_SIZE,
                   .ss_flags = SS_AUTODISARM};
  struct kernel_sigaction action = {(void *)__lbox_signal_entry,
                                    SA_SIGINFO | SA_ONSTACK, -1UL};
  long result = KERNEL(sigaltstack, (long)&stack);
  for (size_t i = 0; !result && i != sizeof signals / sizeof *signals; i++)
    result =
        KERNEL(rt_sigaction, signals[i], (long)&action, 0, sizeof action.mask);
  if (result)
    __lbox_stop("cannot catch faults: %s", strerror((int)-result));
}

static uint32_t instruction_at(uintptr_t pc) {
  const uint16_t *halves = (const uint16_t *)pc;
  return (halves[0] & 3) == 3 ? halves[0] | (uint32_t)halves[1] << 16
                              : halves[0];
}

/* Why the gate at pc refused, if that is what the instruction does. */
static const char *explain_refusal(uint32_t instruction) {
  switch (instruction) {
  case LBOX_REFUSE(LBOX_REFUSED_CALLER):
    return "it called an entry that does not admit it";
  case LBOX_REFUSE(LBOX_REFUSED_BUSY):
    return "it called into a compartment that was not waiting for it";
  case LBOX_REFUSE(LBOX_REFUSED_RETURN):
    return "it returned to a call that was not waiting for it";
  default:
    return NULL;
  }
}

static void report_illegal(const unsigned long *registers, unsigned label) {
  uint32_t instruction = instruction_at(registers[REG_PC]);
  const char *cause = explain_refusal(instruction);
  if (cause)
    __lbox_say_culprit("gate fault", registers[REG_T0]);
  else
    __lbox_say_culprit("fault", label);
  if (instruction == LBOX_REFUSE(LBOX_REFUSED_NORETURN))
    cause = "it called a noreturn entry, which returned";
  else if (instruction == ECALL)
    cause = "it ran ecall; only libc's system calls reach the kernel";
  __lbox_say("  cause     %s\n",
             cause ? cause : "an illegal instruction, or a trap");
  __lbox_say_place("function", registers[REG_PC]);
}

static void report(const siginfo_t *info, const unsigned long *registers,
                   unsigned label) {
  if (info->si_signo == SIGILL) {
    report_illegal(registers, label);
  } else if (info->si_signo != SIGSEGV && info->si_signo != SIGBUS) {
    __lbox_say_culprit("fault", label);
    __lbox_say("  cause     %s\n", strsignal(info->si_signo));
    __lbox_say_place("function", registers[REG_PC]);
  } else if ((uintptr_t)info->si_addr == registers[REG_PC] ||
             info->si_code == LBOX_SEGV_LANDING) {
    /* The instruction that jumped is gone. If it was a call, ra follows it. */
    __lbox_say_culprit("landing fault", label);
    __lbox_say("  cause     it jumped to what is not a gate, or did not call "
               "the gate\n");
    __lbox_say_place("last call", registers[REG_RA]);
    __lbox_say_address(registers[REG_PC]);
  } else {
    __lbox_say_culprit(info->si_code == LBOX_SEGV_LABEL ? "label fault"
                                                        : "memory fault",
                       label);
    __lbox_say_place("function", registers[REG_PC]);
    __lbox_say_address((uintptr_t)info->si_addr);
  }
}

/* The root's own crashes are its own affair. */
static bool concerns_compartments(const siginfo_t *info, uintptr_t pc,
                                  unsigned label) {
  if (info->si_code <= 0)
    return false;
  if (label != LBOX_LABEL_TOP)
    return true;
  if (info->si_signo == SIGILL)
    return explain_refusal(instruction_at(pc)) ||
           instruction_at(pc) == LBOX_REFUSE(LBOX_REFUSED_NORETURN);
  return info->si_code == LBOX_SEGV_LANDING ||
         __lbox_locate((uintptr_t)info->si_addr).owner != &__lbox_root;
}

void __lbox_handle_signal(int signal, siginfo_t *info, ucontext_t *context) {
  unsigned long *registers = context->uc_mcontext.__gregs;
  uint32_t *state = (uint32_t *)((char *)context + LBOX_UCONTEXT_STATE_OFFSET);
  unsigned label = LBOX_STATE_P(*state);

  /*
   * A callback's thunk must be called, and code may jump to it instead, as a
   * tail call. Send that on to where it could have gone by itself.
   */
  uintptr_t route = signal == SIGSEGV && info->si_code == LBOX_SEGV_LANDING
                        ? __lbox_route_to(registers[REG_PC], label)
                        : 0;
  if (route) {
    registers[REG_PC] = route;
    *state = label << LBOX_STATE_P_SHIFT | label << LBOX_STATE_F_SHIFT;
    return;
  }

  if (!concerns_compartments(info, registers[REG_PC], label))
    __lbox_die(signal);
  report(info, registers, label);
  __lbox_die(SIGSEGV);
}
