// box holds main, and so has signal handlers. They give it nothing of another's,
// and no way to run the root's code twice on one thread's records.
// RUN: %compile
// RUN: %main-in-box
// RUN: %run-with --cpus=2 threaded
#include "harness.h"

#include <pthread.h>
#include <setjmp.h>
#include <sys/time.h>

#define BOX LBOX_COMPARTMENT("box")

BOX static volatile long box_context[sizeof(ucontext_t) / sizeof(long)];
BOX static volatile bool box_has_run, box_is_holding;
BOX static sigjmp_buf box_target;

BOX static void box_spies(int signal, siginfo_t *info, void *context) {
  memcpy((void *)box_context, context, sizeof box_context);
  box_has_run = true;
}

BOX static void box_jumps(int signal, siginfo_t *info, void *context) {
  siglongjmp(box_target, 1);
}

LBOX_ENTRY("box") int box_handles(int signal, bool jumps) {
  struct sigaction action = {.sa_sigaction = jumps ? box_jumps : box_spies,
                             .sa_flags = SA_SIGINFO};
  return sigaction(signal, &action, NULL);
}

LBOX_CALLBACK("peer") bool has_box_run(void) { return box_has_run; }

LBOX_ENTRY("peer") void peer_holds_secret(void) {
  register long secret __asm__("s5") = peer_canary;
  while (!has_box_run())
    __asm__ volatile("" : "+r"(secret));
}

static void spy_on_registers(void) {
  REQUIRE(!box_handles(SIGALRM, false));
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50000}}, NULL);
  peer_holds_secret();
  for (size_t i = 0; i != COUNT(box_context); i++)
    breach_if(box_context[i] == SECRET, "box saw peer's register");
}

static void copy_context(int signal, siginfo_t *info, void *context) {
  memcpy((void *)box_context, context, sizeof box_context);
  box_has_run = true;
}

// A handler of the root's stands in, and passes the real context on.
static void lift_hiding(void) {
  lift_answer("__lbox_set_handler", 0);
  sigaction(
      SIGALRM,
      &(struct sigaction){.sa_sigaction = copy_context, .sa_flags = SA_SIGINFO},
      NULL);
}

LBOX_CALLBACK("box") void root_updates(void) { raise(SIGUSR1); }

LBOX_ENTRY("box") void box_cuts_short(void) {
  if (!sigsetjmp(box_target, true))
    root_updates();
  // This stands for whatever the root had left half done.
  box_loot[A0] = SECRET;
  _exit(0);
}

static void cut_short(void) {
  REQUIRE(!box_handles(SIGUSR1, true));
  box_cuts_short();
}

static void lift_check(void) { lift_function("__lbox_check_may_leave"); }

// NOLINTNEXTLINE(bugprone-signal-handler): it only stores a word.
static void trespass(int signal) { root_trespass(); }

static void signal_the_root(void) {
  signal(SIGUSR2, trespass);
  BOX_ASKS(kill, getpid(), SIGUSR2);
}

static void take_roots_signal(void) {
  signal(SIGUSR2, trespass);
  long ignore[3] = {(long)SIG_IGN};
  BOX_ASKS(rt_sigaction, SIGUSR2, box_copy(ignore, sizeof ignore), 0, 8);
  breach_if(signal(SIGUSR2, SIG_DFL) != trespass, "box took the root's signal");
}

static void lift_ownership(void) {
  lift_answer("__lbox_signals_handled_but_by", 0);
}

static void signal_the_parent(void) {
  breach_if(!BOX_ASKS(kill, getppid(), 0), "box reached another process");
}

static volatile long other_gp;
static _Thread_local volatile long root_local;

LBOX_ENTRY("box") void box_holds(void) {
  for (box_is_holding = true; box_is_holding;)
    ;
}

LBOX_CALLBACK("box") void root_uses_thread(void) {
  if (root_local)
    root_canary = 0;
}

CALL_SITE void root_calls_box(void) {
  box_holds();
  root_trespass();
}

static void *run_other(void *unused) {
  __asm__ volatile("mv %0, gp" : "=r"(other_gp));
  root_local = 1;
  root_calls_box();
  return NULL;
}

static uintptr_t place;

// Without handlers both would be let in, since that thread waits for box.
static void impersonate(void) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, run_other, NULL));
  while (!box_is_holding)
    sched_yield();
  box_sent[GP] = other_gp;
  box_calls(place);
}

static struct extent root_gate(void) {
  return find_gate("box", "root", "root_uses_thread");
}
static void lift_null_call(void) { lift_ecalls(root_gate()); }
static void lift_vouching(void) {
  lift_ecalls(find_symbol("root", "__lbox_vouch"));
}

void attempts(void) {
  attempt("interrupted registers", spy_on_registers, FINISHED, lift_hiding);
  attempt("a signal to the root", signal_the_root, DENIED("kill"), lift_policy);
  attempt("a signal to another process", signal_the_parent, DENIED("kill"),
          lift_policy);
  attempt("the root's handler", take_roots_signal, DENIED("rt_sigaction"),
          lift_ownership);
  place = root_gate().start;
  attempt("another thread's callback", impersonate, "\\[signal 31]",
          lift_null_call);
  place = find_pad("root", "root_calls_box");
  attempt("another thread's return", impersonate, "\\[signal 31]",
          lift_vouching);
  attempt("a jump out of the root's callback", cut_short,
          REPORT("fault", "cut a callback of the root's short"), lift_check);
}
