// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Finds labels that give compartments exactly the access that was asked for.
// Nothing here depends on lld.

#ifndef LBOX_LLD_LATTICE_H
#define LBOX_LLD_LATTICE_H

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace lld::lattice {

/// Larger demands are refused, but any number of compartments is accepted where
/// there is no nesting and no region.
constexpr unsigned maxBits = 16, maxCompartments = 1024, maxNesting = 16384,
                   maxRegions = 4096, maxMemberships = 65536;

/// Compartments are numbered from 0. The root is not one of them.
struct Demands {
  unsigned compartments = 0;
  /// A parent and its child. There is no cycle.
  std::vector<std::pair<unsigned, unsigned>> nesting;
  /// The members of each shared region. Those above them reach it too.
  std::vector<std::vector<unsigned>> regions;
};

struct Labelling {
  std::vector<unsigned> compartments, regions;
};

/// A small part of the demands that does not fit by itself.
struct Conflict {
  /// These must be kept apart, except as the rest says.
  std::vector<unsigned> compartments;
  /// Indices into the demands. They name no other compartment.
  std::vector<unsigned> nesting, regions;
  /// False if the search gave up, and a labelling may exist all the same.
  bool isProven = false;
  /// The whole of the demands needs at least, and at most, this many bits.
  unsigned leastBits = 0, mostBits = 0;
  /// Why the demands are malformed or past a limit. If so, nothing else is set.
  std::string refusal;
};

/// How many labels have half of \p bits set. No more can be kept apart.
uint64_t widestLayer(unsigned bits);

std::variant<Labelling, Conflict> solve(const Demands &demands, unsigned bits);

/// What is wrong with a labelling, or nothing. It shares no code with solve.
std::string findFlaw(const Demands &demands, const Labelling &labels,
                     unsigned bits);

} // namespace lld::lattice

#endif
