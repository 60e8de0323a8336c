// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The compartment that holds main, which may have threads and signal handlers
// of its own.

#ifndef LBOX_LLD_HOLDER_H
#define LBOX_LLD_HOLDER_H

#include "lld-lbox/Compartments.h"

namespace lld::elf::box {

void giveMain(Compartment &c);

/// Loads the runtime's code for threads, if it has just come to be needed.
bool furnishHolder();

/// False too if no compartment holds main.
bool holderHasHandlers();

/// With both threads and handlers, the holder and any compartment that helps it
/// could run two harts on one thread's records in the root. See
/// LBOX_TOKEN_WARY.
bool needsWariness();

} // namespace lld::elf::box

#endif
