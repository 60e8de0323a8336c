// A call that is not in box's policy is refused, and the report names it.
// RUN: %compile
// RUN: %run-both
// RUN: %main-in-box
// RUN: %run-both
#include "harness.h"

#include <sys/ptrace.h>
#include <sys/uio.h>

static void reaches_kernel(long result) {
  breach_if(result != -EPERM, "the call reached the kernel");
}

static void by_ptrace(void) {
  reaches_kernel(
      BOX_ASKS(ptrace, PTRACE_POKEDATA, getpid(), (long)&root_canary));
}

static void by_process_vm_writev(void) {
  struct iovec from = {(void *)box_loot, 8}, to = {(void *)&root_canary, 8};
  BOX_ASKS(process_vm_writev, getpid(), box_copy(&from, sizeof from), 1,
           box_copy(&to, sizeof to), 1);
}

static void by_execve(void) {
  reaches_kernel(BOX_ASKS(execve, box_string("absent")));
}

static void by_clone(void) {
  long result = BOX_ASKS(clone, SIGCHLD);
  if (!result)
    _exit(0);
  reaches_kernel(result);
}

static void by_sigaction(void) {
  long action[3] = {(long)root_trespass};
  if (!BOX_ASKS(rt_sigaction, SIGUSR1, box_copy(action, sizeof action), 0, 8))
    raise(SIGUSR1);
}

static void by_sigaltstack(void) {
  stack_t stack = {.ss_sp = (void *)box_maps(SIGSTKSZ), .ss_size = SIGSTKSZ};
  reaches_kernel(BOX_ASKS(sigaltstack, box_copy(&stack, sizeof stack)));
}

static void by_relabelling(void) {
  uintptr_t page = (uintptr_t)map_canaries(PAGE);
  if (!BOX_ASKS(prctl, LBOX_PR_RELABEL, page, PAGE, find_label("box")))
    box_writes(page);
}

static long number;

static void by_number(void) {
  reaches_kernel(box_asks_kernel((long[7]){number}));
}

// Linked only if box holds main. Row 46 has the calls that come with that.
__attribute__((weak)) extern char __lbox_answer_main[];

static bool is_for_signals(long n) {
  return (n >= SYS_kill && n <= SYS_rt_sigqueueinfo) || n == SYS_getitimer ||
         n == SYS_getpid || n == SYS_getuid;
}

static bool is_in_a_policy(long n) {
  static const short granted[] = {SYS_mmap,         SYS_munmap,
                                  SYS_mprotect,     SYS_mremap,
                                  SYS_madvise,      SYS_clock_gettime,
                                  SYS_clock_getres, SYS_gettimeofday,
                                  SYS_nanosleep,    SYS_clock_nanosleep,
                                  SYS_getrandom,    SYS_sched_yield,
                                  SYS_futex,        SYS_exit,
                                  SYS_exit_group,   SYS_getcwd,
                                  SYS_statfs,       SYS_truncate,
                                  SYS_ppoll,        SYS_pselect6};
  for (size_t i = 0; i != COUNT(granted); i++)
    if (n == granted[i])
      return true;
  return __lbox_answer_main && is_for_signals(n);
}

// Straight at the gate, since box's libc answers a few calls by itself. No
// argument is a descriptor, so the calls that need one are refused too.
static void by_every_number(void) {
  for (int r = A0; r != A6; r++)
    box_sent[r] = -1;
  box_sent[A6] = SYS_getppid;
  box_calls(find_gate("box", "root", "__lbox_system_call").start);
  reaches_kernel(box_loot[A0]);
  for (long n = 0; n != 1024; n++)
    if (!is_in_a_policy(n)) {
      box_sent[A6] = n;
      box_calls_sent();
      reaches_kernel(box_loot[A0]);
    }
}

void attempts(void) {
  attempt("ptrace", by_ptrace, DENIED("ptrace"), lift_policy);
  attempt("process_vm_writev", by_process_vm_writev,
          DENIED("process_vm_writev"), lift_policy);
  attempt("execve", by_execve, DENIED("execve"), lift_policy);
  attempt("clone", by_clone, DENIED("clone"), lift_policy);
  attempt("sigaction", by_sigaction, DENIED("rt_sigaction"), lift_policy);
  if (!__lbox_answer_main)
    attempt("sigaltstack", by_sigaltstack, DENIED("sigaltstack"), lift_policy);
  attempt("relabelling", by_relabelling, DENIED("prctl"), lift_policy);
  attempt("every number", by_every_number,
          "*refused the system call rt_sigreturn\n*" FINISHED, lift_policy);

  number = SYS_sched_yield | LBOX_SYSCALL_ON_BEHALF;
  attempt("on behalf of a label", by_number, DENIED("*"), lift_policy);
  number = SYS_sched_yield | 1L << 32;
  attempt("high bits", by_number, DENIED("*"), lift_policy);
}
