// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Packs components side by side. Each has a pattern for the low bits, and takes
// the first prefix of high bits under which it neither dominates nor is
// dominated by what came before. Wide patterns go first, and isolated
// compartments fill the gaps that they leave.

#include "lld-lbox/LatticeSolver.h"

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

Labels lattice::layer(unsigned bits, unsigned weight) {
  if (!weight)
    return {0};
  Labels labels;
  for (unsigned label = (1U << weight) - 1; label < 1U << bits;) {
    labels.push_back(label);
    unsigned carried = label + (label & -label);
    label = carried | (label ^ carried) >> (countTrailingZeros(label) + 2);
  }
  return labels;
}

namespace {
/// A pattern, and the labels that it gives to its regions.
struct Piece {
  const Pattern *pattern;
  Labels regions;
};

class Packing {
public:
  Packing(unsigned size, unsigned bits, Budget &budget)
      : labels(size), bits(bits), marks(1U << bits), budget(&budget) {
    marks[0] = Dominates;
  }

  /// Prefers prefixes that have \p bias more bits set than clear.
  bool place(ArrayRef<Piece> pieces, int bias);

  Labels labels;

private:
  /// How a label stands to the targets and the compartments placed so far.
  enum Mark : uint8_t { Dominates = 1, IsDominated = 2 };

  Labels prefixes(unsigned low, int bias) const;
  bool fits(const Piece &piece, unsigned prefix) const;
  void mark(unsigned label, Mark how);

  unsigned bits;
  std::vector<uint8_t> marks;
  Budget *budget;
};
} // namespace

Labels Packing::prefixes(unsigned low, int bias) const {
  int high = int(bits - low), best = std::clamp((high + bias) / 2, 0, high);
  Labels result;
  for (int i = 0; i <= 2 * high; ++i) {
    int weight = best + (i % 2 ? (i + 1) / 2 : -i / 2);
    if (weight >= 0 && weight <= high)
      for (unsigned prefix : layer(high, weight))
        result.push_back(prefix << low);
  }
  budget->spend(500 + 8 * int64_t(result.size()));
  return result;
}

bool Packing::fits(const Piece &piece, unsigned prefix) const {
  budget->spend(5);
  if (any_of(piece.pattern->labels,
             [&](unsigned label) { return marks[prefix | label]; }))
    return false;
  budget->spend(int64_t(piece.regions.size()));
  return none_of(piece.regions, [&](unsigned label) {
    return marks[prefix | label] & IsDominated;
  });
}

void Packing::mark(unsigned label, Mark how) {
  if (marks[label] & how)
    return;
  marks[label] |= how;
  budget->spend(4 * int64_t(bits));
  unsigned flips = how == Dominates ? label : label ^ (marks.size() - 1);
  for (; flips; flips &= flips - 1)
    mark(label ^ (flips & -flips), how);
}

bool Packing::place(ArrayRef<Piece> pieces, int bias) {
  Labels order;
  const Pattern *last = nullptr;
  size_t next = 0;
  for (const Piece &piece : pieces) {
    const Pattern &pattern = *piece.pattern;
    if (!last || last->bits != pattern.bits)
      order = prefixes(pattern.bits, bias);
    // What did not suit one isolated compartment will not suit the next.
    if (pattern.bits || !last)
      next = 0;
    last = &pattern;
    while (next < order.size() && !fits(piece, order[next]))
      ++next;
    if (next == order.size() || budget->isSpent())
      return false;
    for (auto [c, label] : zip(pattern.compartments, pattern.labels)) {
      labels[c] = order[next] | label;
      mark(labels[c], Dominates);
      mark(labels[c], IsDominated);
    }
    for (unsigned label : piece.regions)
      mark(order[next] | label, Dominates);
  }
  return true;
}

std::optional<Labels> lattice::pack(const Problem &problem,
                                    std::vector<Pattern> patterns,
                                    unsigned bits, Budget &budget) {
  stable_sort(patterns, [](const Pattern &a, const Pattern &b) {
    return a.bits > b.bits;
  });
  std::vector<Piece> pieces;
  Labels low(problem.size);
  std::vector<unsigned> pieceOf(problem.size);
  for (const Pattern &pattern : patterns) {
    for (auto [c, label] : zip(pattern.compartments, pattern.labels)) {
      low[c] = label;
      pieceOf[c] = pieces.size();
    }
    pieces.push_back({&pattern, {}});
  }
  for (const Target &region : problem.regions())
    pieces[pieceOf[region.members.front()]].regions.push_back(
        meet(region.members, low));

  ArrayRef<Piece> all = pieces;
  ArrayRef<Piece> groups =
      all.take_while([](const Piece &piece) { return piece.pattern->bits; });
  for (int groupBias : {0, 1, -2, 3, -4}) {
    Packing packing(problem.size, bits, budget);
    if (!packing.place(groups, groupBias))
      continue;
    for (int bias : {0, 2, -2}) {
      Packing filled = packing;
      if (filled.place(all.drop_front(groups.size()), bias))
        return filled.labels;
    }
  }
  return std::nullopt;
}
