// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Lower bounds on the bits that a problem needs. Each is a proof, so a problem
// whose bound is past the width is refused without a search.

#include "lld-lbox/LatticeSolver.h"
#include <map>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

uint64_t lattice::widestLayer(unsigned bits) {
  uint64_t count = 1;
  for (unsigned i = 0; i < bits / 2; ++i)
    count = count * (bits - i) / (i + 1);
  return count;
}

/// Sperner's theorem.
unsigned lattice::bitsToIsolate(uint64_t count) {
  unsigned bits = count != 0;
  while (widestLayer(bits) < count)
    ++bits;
  return bits;
}

/// Bollobas's inequality. A component with a chain of k + 1 compartments takes
/// at least one part in widestLayer(bits - k) of the lattice.
static unsigned byUnrelatedChains(const Problem &problem,
                                  const std::vector<unsigned> &depths) {
  std::map<unsigned, uint64_t> chains;
  for (const Members &component : problem.components()) {
    unsigned longest = 0;
    for (unsigned c : component)
      longest = std::max(longest, depths[c]);
    ++chains[longest - 1];
  }
  // Rounding each part down keeps the bound true.
  constexpr uint64_t whole = uint64_t(1) << 40;
  for (unsigned bits = chains.rbegin()->first + 1;; ++bits) {
    uint64_t taken = 0;
    for (auto [k, count] : chains)
      taken += count * whole / widestLayer(std::min(bits - k, 50U));
    if (taken <= whole)
      return bits;
  }
}

/// An outsider needs a bit that the target lacks. One bit cannot serve two such
/// pairs if the outsider of either reaches the target of the other.
static unsigned byExclusivePairs(const Problem &problem, Budget &budget) {
  std::vector<std::pair<int, const Target *>> order;
  order.reserve(problem.targets.size());
  for (const Target &target : problem.targets)
    order.emplace_back(-int(target.reach.count()), &target);
  sort(order);
  std::vector<std::pair<unsigned, const Target *>> pairs;
  for (auto [rank, target] : order) {
    BitVector outsiders = target->reach;
    outsiders.flip();
    for (auto [outsider, other] : pairs)
      if (!target->reach[outsider] && (outsiders &= other->reach).none())
        break;
    budget.spend(4 * int64_t(pairs.size()));
    if (outsiders.any())
      pairs.emplace_back(outsiders.find_first(), target);
  }
  return pairs.size();
}

/// What must fit in the bits that \p hub has clear: those below it or in a pair
/// with it, and the regions among them that it reaches.
static Problem beyond(const Problem &problem, unsigned hub) {
  BitVector isKept(problem.size);
  for (const Target &target : problem.targets)
    if (target.reach[hub] &&
        (target.members.size() == 1 ||
         (target.members.size() == 2 && is_contained(target.members, hub))))
      for (unsigned member : target.members)
        isKept.set(member);
  Members kept;
  for (unsigned c : isKept.set_bits())
    if (c != hub)
      kept.push_back(c);
  return problem.part(kept, [&](const Target &region) {
    return region.reach[hub] &&
           all_of(region.members, [&](unsigned c) { return isKept[c]; });
  });
}

/// Looks beyond the \p hubs compartments of highest degree.
static unsigned bound(const Problem &problem, unsigned hubs, Budget &budget) {
  if (problem.size <= 1)
    return problem.size;
  budget.spend(3 * problem.cost());
  std::vector<unsigned> depths = problem.depths(), degrees = problem.degrees();
  unsigned least = std::max({bitsToIsolate(problem.crowd().size()),
                             byUnrelatedChains(problem, depths),
                             byExclusivePairs(problem, budget)});
  for (unsigned i = 0; i < hubs && !budget.isSpent(); ++i) {
    auto best = std::max_element(degrees.begin(), degrees.end());
    unsigned hub = best - degrees.begin();
    if (!std::exchange(*best, 0))
      break;
    budget.spend(problem.cost());
    least =
        std::max(least, depths[hub] + bound(beyond(problem, hub), 1, budget));
  }
  return least;
}

unsigned lattice::leastBits(const Problem &problem, Budget &budget) {
  Budget share(fullEffort / 25, budget);
  return bound(problem, 4, share);
}
