// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// What the parts of the label solver share. docs/solver.md gives the method.

#ifndef LBOX_LLD_LATTICESOLVER_H
#define LBOX_LLD_LATTICESOLVER_H

#include "lld-lbox/Lattice.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <cstdint>
#include <optional>

namespace lld::lattice {

using Members = std::vector<unsigned>;
/// One for each compartment.
using Labels = std::vector<unsigned>;

/// Work is counted, never timed, so a result is the same on every machine. A
/// step is about one pass through an inner loop.
class Budget {
public:
  explicit Budget(int64_t limit = INT64_MAX) : limit(limit) {}
  /// A share of \p whole, which pays for it too.
  Budget(int64_t limit, Budget &whole) : limit(limit), whole(&whole) {}

  void spend(int64_t steps) {
    used += steps;
    if (whole)
      whole->spend(steps);
  }
  int64_t spent() const { return used; }
  bool isSpent() const { return used >= limit || (whole && whole->isSpent()); }

private:
  int64_t limit, used = 0;
  Budget *whole = nullptr;
};

/// A compartment or a region, as something to dominate.
struct Target {
  /// In increasing order. None is above another.
  Members members;
  /// The members and those above them. Nobody else may dominate the target.
  llvm::BitVector reach;
};

/// Demands in normal form: no region is repeated, is reached by everybody or
/// has a single member.
struct Problem {
  Problem() = default;
  /// \p demands must be well formed.
  explicit Problem(const Demands &demands);

  llvm::ArrayRef<Target> regions() const {
    return llvm::makeArrayRef(targets).drop_front(size);
  }
  /// True of a compartment and itself.
  bool isAbove(unsigned a, unsigned b) const { return targets[b].reach[a]; }
  /// The compartment that is above all others, if there is one.
  std::optional<unsigned> top() const;
  /// For each compartment, the length of the longest chain that ends at it.
  std::vector<unsigned> depths() const;
  /// The larger of two sets in which none is above another: the most numerous
  /// depth, and those with no child.
  Members crowd() const;
  /// For each compartment, how many others are below it or share with it.
  std::vector<unsigned> degrees() const;
  /// For each compartment, the targets that it is a member of.
  std::vector<std::vector<unsigned>> memberships() const;
  /// The sets of compartments that nesting and regions hold together.
  std::vector<Members> components() const;
  /// Each compartment once, next to those that it nests or shares with.
  Members connectedOrder() const;
  Members allBut(unsigned compartment) const;
  /// Only \p kept, which is sorted, renumbered from 0. The regions that pass
  /// \p filter stay, without their other members.
  Problem part(const Members &kept,
               llvm::function_ref<bool(const Target &)> filter = {}) const;
  /// The steps that one of the functions above takes.
  int64_t cost() const;

  unsigned size = 0;
  /// The compartments, then the regions.
  std::vector<Target> targets;

private:
  void addRegions(std::vector<Members> regions);
};

/// Every compartment after its parents. Those on or below a cycle are missing.
Members parentsFirst(const Demands &demands);

inline unsigned meet(const Members &members, const Labels &labels) {
  unsigned label = 0;
  for (unsigned member : members)
    label |= labels[member];
  return label;
}

/// Labels, or a proof that there are none, or neither.
struct Outcome {
  bool isSettled() const { return labels || isImpossible; }

  std::optional<Labels> labels;
  bool isImpossible = false;
};

/// Labels for a component, in the low bits. Its top, if any, may have 0.
struct Pattern {
  Members compartments;
  Labels labels;
  unsigned bits = 0;
};

/// The labels of \p bits bits that have \p weight set, in increasing order.
Labels layer(unsigned bits, unsigned weight);
/// The bits that keep \p count compartments apart.
unsigned bitsToIsolate(uint64_t count);
/// No labelling has fewer bits than this.
unsigned leastBits(const Problem &problem, Budget &budget);

/// Puts each pattern under a prefix that keeps it apart from the others.
std::optional<Labels> pack(const Problem &problem,
                           std::vector<Pattern> patterns, unsigned bits,
                           Budget &budget);
/// Takes the problem apart, and searches each part for \p searchSteps at most.
std::optional<Labels> build(const Problem &problem, unsigned bits,
                            int64_t searchSteps, Budget &budget);
/// Local search, on up to 31 bits.
std::optional<Labels> repair(const Problem &problem, unsigned bits,
                             Budget &budget);
/// Local search from \p start, which meets most demands.
std::optional<Labels> repairFrom(const Problem &problem, const Labels &start,
                                 unsigned bits, Budget &budget);
/// Complete search.
Outcome backtrack(const Problem &problem, unsigned bits, Budget &budget);

/// The steps that solve gives to the whole of the demands.
constexpr int64_t fullEffort = 500'000'000;

/// Tries every method in turn, for about \p effort steps in all.
Outcome attempt(const Problem &problem, unsigned bits, int64_t effort,
                Budget &budget);
/// Says why \p demands, on which a full attempt has failed, do not fit.
Conflict explain(const Demands &demands, unsigned bits, bool isProven);

} // namespace lld::lattice

#endif
