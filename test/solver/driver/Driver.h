// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The parts of lbox-solve.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#ifndef LBOX_TEST_SOLVER_DRIVER_H
#define LBOX_TEST_SOLVER_DRIVER_H

#include "lld-lbox/Lattice.h"
#include "test/random/generator/Random.h"
#include "llvm/ADT/Twine.h"

namespace lbox {

using lld::lattice::Conflict;
using lld::lattice::Demands;
using lld::lattice::Labelling;

[[noreturn]] void fail(const llvm::Twine &Why);

/// Adds a shape, written NAME:NUMBER,... as docs/solver.md lists them.
void addShape(Demands &D, llvm::StringRef Shape, Random &R);
/// Renumbers the compartments at random.
void shuffle(Demands &D, Random &R);

/// The demands that \p C names. Fails unless they are a true part of \p D.
Demands partOf(const Demands &D, const Conflict &C);

/// Compares solve with brute force on small random demands.
void compareWithBruteForce(unsigned Bits, unsigned Seed, unsigned Count);
/// Checks what solve says about mixtures of shapes, too large for brute force.
void checkMixtures(unsigned Bits, unsigned Seed, unsigned Count);
/// Checks that demands read off random labels are never proven not to fit.
void checkPlanted(unsigned Bits, unsigned Seed, unsigned Count);

} // namespace lbox

#endif
