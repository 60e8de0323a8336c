//===- Signals.h - Ctrl-C and the time limit --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LBOX_TOOLS_LBOX_RUN_SIGNALS_H
#define LBOX_TOOLS_LBOX_RUN_SIGNALS_H

#include "llvm/Support/Error.h"

#include <csignal>

namespace lbox {

/// Catches the signals that ask a process to end, except those that the caller
/// ignores, and raises SIGALRM after TimeoutSeconds unless that is 0. The first
/// of them starts a short period of grace, in which the program can clean up
/// and its output can drain.
llvm::Error watchSignals(double TimeoutSeconds);

/// The signals that watchSignals may catch.
sigset_t watchedSignals();

/// The first signal that arrived, or 0.
int stopSignal();

/// Becomes readable, and stays so, when stopSignal() is no longer 0.
int stopDescriptor();

/// Once this is true, any call that blocks is soon interrupted.
bool graceHasExpired();

/// Ends the runner by Signal, so that a shell knows to stop its script too.
[[noreturn]] void dieBySignal(int Signal);

} // namespace lbox

#endif
