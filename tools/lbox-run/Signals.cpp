//===- Signals.cpp - Ctrl-C and the time limit ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Signals.h"
#include "System.h"

#include <algorithm>
#include <cmath>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace lbox {

static constexpr int Watched[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM};
static constexpr unsigned GraceSeconds = 2;

static volatile sig_atomic_t FirstSignal, GraceExpired;
static int StopEvent = -1;

static void onSignal(int Signal) {
  int SavedErrno = errno;
  if (!FirstSignal) {
    FirstSignal = Signal;
    eventfd_write(StopEvent, 1);
    alarm(GraceSeconds);
  } else if (Signal == SIGALRM) {
    GraceExpired = true;
    // Again and again, in case this one came just before a call that blocks.
    alarm(1);
  }
  errno = SavedErrno;
}

sigset_t watchedSignals() {
  sigset_t Set;
  sigemptyset(&Set);
  for (int Signal : Watched)
    sigaddset(&Set, Signal);
  return Set;
}

Error watchSignals(double TimeoutSeconds) {
  StopEvent = eventfd(0, EFD_CLOEXEC);
  if (StopEvent < 0)
    return cannot("watch for signals");

  struct sigaction Action = {}, Old = {};
  Action.sa_handler = onSignal;
  Action.sa_mask = watchedSignals();
  for (int Signal : Watched) {
    sigaction(Signal, nullptr, &Old);
    if (Signal == SIGALRM || Old.sa_handler != SIG_IGN)
      sigaction(Signal, &Action, nullptr);
  }
  sigprocmask(SIG_UNBLOCK, &Action.sa_mask, nullptr);
  // A closed output is the program's business: it gets the SIGPIPE.
  signal(SIGPIPE, SIG_IGN);
  // If the caller ignored this one, there would be no model to wait for.
  signal(SIGCHLD, SIG_DFL);

  if (TimeoutSeconds == 0)
    return Error::success();
  constexpr long Million = 1000000;
  constexpr double Forever = 1e9;
  long Micro =
      std::lround(std::ceil(std::min(TimeoutSeconds, Forever) * Million));
  itimerval Timer = {{0, 0}, {Micro / Million, Micro % Million}};
  if (setitimer(ITIMER_REAL, &Timer, nullptr))
    return cannot("start the time limit");
  return Error::success();
}

int stopSignal() { return FirstSignal; }

int stopDescriptor() { return StopEvent; }

bool graceHasExpired() { return GraceExpired; }

void dieBySignal(int Signal) {
  prctl(PR_SET_DUMPABLE, 0); // The runner's core would help nobody.
  signal(Signal, SIG_DFL);
  raise(Signal);
  _exit(SignalBase + Signal);
}

} // namespace lbox
