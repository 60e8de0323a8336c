// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The complete search. Compartments are labelled in a fixed order, and each
// choice strikes out the labels that the others can no longer have.
//
// Permuting the bits of a labelling gives another, and so does exchanging two
// compartments with the same demands. Only the least of each such family is
// visited: among bits that no label tells apart yet, the low ones are set
// first, and of two such twins the earlier has the smaller label.

#include "lld-lbox/LatticeSolver.h"
#include <array>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

namespace {
/// For each label of six bits, the set of those within it and of those that
/// contain it. A larger set of labels is an array of such words.
struct Cones {
  constexpr Cones() {
    for (unsigned a = 0; a < 64; ++a)
      for (unsigned b = 0; b < 64; ++b)
        if (!(a & ~b)) {
          within[b] |= uint64_t(1) << a;
          containing[a] |= uint64_t(1) << b;
        }
  }
  std::array<uint64_t, 64> within{}, containing{};
};
constexpr Cones cones;

class Backtracker {
public:
  Backtracker(const Problem &problem, unsigned bits, Budget &budget);
  /// Bit i of \p alike says that no label tells bits i and i - 1 apart.
  bool extend(unsigned depth, unsigned alike);

  Labels labels;
  bool gaveUp = false;

private:
  enum Cone { Within, Containing };

  uint64_t *choices(unsigned depth, unsigned c) {
    return &sets[(size_t(depth) * problem.size + c) * words];
  }
  bool areTwins(unsigned a, unsigned b) const;
  void narrow(uint64_t *set, Cone cone, unsigned label, bool keep);
  void propagate(unsigned depth, unsigned c);
  bool hasRoom(unsigned depth);

  const Problem &problem;
  Budget &budget;
  unsigned words;
  Members order;
  std::vector<std::vector<unsigned>> memberOf;
  std::vector<std::optional<unsigned>> earlierTwin;
  /// The labels that each compartment may still have, at each depth.
  std::vector<uint64_t> sets;
};
} // namespace

static unsigned wordsFor(unsigned bits) { return divideCeil(1U << bits, 64); }

Backtracker::Backtracker(const Problem &problem, unsigned bits, Budget &budget)
    : labels(problem.size), problem(problem), budget(budget),
      words(wordsFor(bits)), order(problem.connectedOrder()),
      memberOf(problem.memberships()), earlierTwin(problem.size),
      sets(size_t(problem.size + 1) * problem.size * words) {
  budget.spend(problem.cost() + 4 * int64_t(sets.size()));
  for (unsigned i = 0; i < problem.size; ++i) {
    uint64_t *set = choices(0, order[i]);
    std::fill_n(set, words,
                maskTrailingOnes<uint64_t>(std::min(1U << bits, 64U)));
    narrow(set, Within, 0, /*keep=*/false);
    for (unsigned j = i; j-- && !earlierTwin[order[i]] && !budget.isSpent();)
      if (areTwins(order[i], order[j]))
        earlierTwin[order[i]] = order[j];
  }
}

bool Backtracker::areTwins(unsigned a, unsigned b) const {
  budget.spend(4 * int64_t(problem.size));
  if (memberOf[a].size() != memberOf[b].size() || problem.isAbove(a, b) ||
      problem.isAbove(b, a))
    return false;
  for (unsigned c = 0; c < problem.size; ++c)
    if (c != a && c != b &&
        (problem.isAbove(c, a) != problem.isAbove(c, b) ||
         problem.isAbove(a, c) != problem.isAbove(b, c)))
      return false;
  return all_of(drop_begin(memberOf[a]), [&](unsigned t) {
    Members members = problem.targets[t].members;
    budget.spend(100 + 10 * int64_t(members.size()));
    if (is_contained(members, b))
      return true;
    *find(members, a) = b;
    sort(members);
    const Target *found =
        partition_point(problem.regions(), [&](const Target &region) {
          return region.members < members;
        });
    return found != problem.regions().end() && found->members == members;
  });
}

/// Keeps, or strikes out, the labels that are within or contain \p label.
void Backtracker::narrow(uint64_t *set, Cone cone, unsigned label, bool keep) {
  budget.spend(8 + words);
  unsigned high = label / 64;
  uint64_t low = (cone == Within ? cones.within : cones.containing)[label % 64];
  for (unsigned i = 0; i < words; ++i) {
    uint64_t inCone = (cone == Within ? i & ~high : high & ~i) ? 0 : low;
    set[i] &= keep ? inCone : ~inCone;
  }
}

/// A compartment with no label yet has 0, so meet gives the bits that a target
/// is sure to have.
void Backtracker::propagate(unsigned depth, unsigned c) {
  ArrayRef<unsigned> done = makeArrayRef(order).take_front(depth),
                     left = makeArrayRef(order).drop_front(depth);
  for (unsigned d : left)
    if (problem.isAbove(d, c) || problem.isAbove(c, d))
      narrow(choices(depth, d), problem.isAbove(d, c) ? Within : Containing,
             labels[c], /*keep=*/true);

  auto keepOut = [&](unsigned outsider, const Target &target, unsigned sure) {
    budget.spend(int64_t(target.members.size()));
    for (unsigned member : target.members)
      if (!labels[member])
        narrow(choices(depth, member), Containing, labels[outsider] & ~sure,
               /*keep=*/false);
  };
  budget.spend(5 * int64_t(problem.targets.size()));
  for (const Target &target : problem.targets)
    if (!target.reach[c])
      keepOut(c, target, meet(target.members, labels));
  for (unsigned t : memberOf[c]) {
    const Target &target = problem.targets[t];
    unsigned sure = meet(target.members, labels);
    budget.spend(3 * int64_t(problem.size));
    for (unsigned d : left)
      if (!target.reach[d])
        narrow(choices(depth, d), Within, sure, /*keep=*/false);
    for (unsigned d : done)
      if (!target.reach[d])
        keepOut(d, target, sure);
  }
}

/// Whether each compartment left has a label, and there are enough for all.
bool Backtracker::hasRoom(unsigned depth) {
  SmallVector<uint64_t, 16> all(words);
  for (unsigned c : drop_begin(order, depth)) {
    const uint64_t *set = choices(depth, c);
    uint64_t any = 0;
    for (unsigned i = 0; i < words; ++i) {
      any |= set[i];
      all[i] |= set[i];
    }
    if (!any)
      return false;
  }
  unsigned count = 0;
  for (uint64_t word : all)
    count += countPopulation(word);
  return count >= problem.size - depth;
}

bool Backtracker::extend(unsigned depth, unsigned alike) {
  if (depth == problem.size)
    return true;
  unsigned c = order[depth];
  unsigned least = earlierTwin[c] ? labels[*earlierTwin[c]] : 0;
  for (unsigned i = 0; i < words; ++i) {
    for (uint64_t word = choices(depth, c)[i]; word; word &= word - 1) {
      unsigned label = 64 * i + countTrailingZeros(word);
      budget.spend(4);
      if (label < least || (label & alike & ~(label << 1)))
        continue;
      gaveUp = budget.isSpent();
      if (gaveUp)
        return false;
      labels[c] = label;
      budget.spend(60 + 2 * int64_t(problem.size) * words);
      std::copy(choices(depth, 0), choices(depth + 1, 0),
                choices(depth + 1, 0));
      propagate(depth + 1, c);
      if (hasRoom(depth + 1) &&
          extend(depth + 1, alike & ~(label ^ label << 1)))
        return true;
    }
  }
  labels[c] = 0;
  return false;
}

Outcome lattice::backtrack(const Problem &problem, unsigned bits,
                           Budget &budget) {
  constexpr uint64_t maxWords = 1 << 20;
  if (budget.isSpent() ||
      uint64_t(problem.size) * problem.size * wordsFor(bits) > maxWords)
    return {};
  Backtracker search(problem, bits, budget);
  if (search.extend(0, (1U << bits) - 2))
    return {std::move(search.labels)};
  return {std::nullopt, !search.gaveUp};
}
