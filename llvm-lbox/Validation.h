// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Checks a descriptor that was read from a file, so that the gate generator can
// trust its indices and sizes.

#ifndef LBOX_LLVM_VALIDATION_H
#define LBOX_LLVM_VALIDATION_H

#include "llvm-lbox/Descriptor.h"

namespace llvm {
namespace lbox {

/// Each returns the first problem, or nothing. Slots are checked first.
std::string validateSlot(const Slot &S);
std::string validateEntry(const Entry &E);

} // namespace lbox
} // namespace llvm

#endif
