// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// What lbox-generate can write.

#ifndef LBOX_TEST_RANDOM_GENERATORS_H
#define LBOX_TEST_RANDOM_GENERATORS_H

#include "llvm/Support/raw_ostream.h"

namespace lbox {

/// Items are numbered. Each depends only on the seed and its own number, so one
/// that fails can be generated alone.
struct Batch {
  uint32_t Seed, First, Count;
};

/// A C program for Inputs/signatures.h.
void writeSignatures(llvm::raw_ostream &OS, Batch B, bool AllowVariadic);

/// Assembly for Inputs/guard-intruder.S.
void writeSequences(llvm::raw_ostream &OS, Batch B);

} // namespace lbox

#endif
