// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Local search. Every compartment has a label at all times. A move picks a
// broken demand and gives one of its compartments the label that breaks least.
// A demand that stays broken grows heavier, until others give way to it.
//
// Each demand on a compartment is about the labels within some mask, or those
// that contain one, so two sums over subsets price all its labels at once.

#include "lld-lbox/LatticeSolver.h"
#include <random>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

constexpr int baseWeight = 4;

namespace {
/// A number for each label.
class Prices {
public:
  explicit Prices(unsigned bits) : rows(divideCeil(1U << bits, 4)) {}
  void clear() { std::fill(rows.begin(), rows.end(), Row{}); }
  int operator[](unsigned label) const { return rows[label / 4][label % 4]; }
  void add(unsigned label, int price) { rows[label / 4][label % 4] += price; }

  /// Adds to each label the prices of those within it.
  void sumSubsets() {
    for (Row &row : rows) {
      row += __builtin_shufflevector(row, Row{}, 4, 0, 4, 2);
      row += __builtin_shufflevector(row, Row{}, 4, 4, 0, 1);
    }
    Row *first = rows.data(), *last = first + rows.size();
    for (size_t half = 1; half < rows.size(); half *= 2)
      for (Row *block = first; block != last; block += 2 * half)
        for (Row *row = block; row != block + half; ++row)
          row[half] += *row;
  }

private:
  using Row = int __attribute__((vector_size(4 * sizeof(int))));
  std::vector<Row> rows;
};

class Repairer {
public:
  Repairer(const Problem &problem, unsigned bits, Budget &budget);
  /// Starts afresh, leaning to labels that have \p level bits set.
  bool run(unsigned level, unsigned moves);

  Labels labels;

private:
  /// Whether a compartment dominates a target.
  struct Demand {
    unsigned compartment, target;
  };
  struct State {
    /// The price of dominating: negative if it is wanted, and 0 if it follows
    /// from other demands.
    int16_t weight;
    bool isListed;
  };

  State &state(Demand demand) {
    return states[size_t(demand.target) * problem.size + demand.compartment];
  }
  bool isBroken(Demand demand);
  void price(unsigned c);
  int priceOf(unsigned c, unsigned label) const;
  unsigned cheapest(unsigned c);
  void relabel(unsigned c, unsigned label);
  void lighten();

  const Problem &problem;
  unsigned mask;
  Budget &budget;
  Members order;
  std::vector<std::vector<unsigned>> memberOf;
  std::vector<int> offsets;
  std::vector<uint8_t> weights;
  int level = 0;
  Labels targetLabels;
  std::vector<State> states;
  /// Holds every broken demand, and some that have been mended since.
  std::vector<Demand> suspects;
  /// By label, and by its complement.
  Prices containing, within;
  std::mt19937 random;
};
} // namespace

Repairer::Repairer(const Problem &problem, unsigned bits, Budget &budget)
    : problem(problem), mask((1U << bits) - 1), budget(budget),
      order(problem.connectedOrder()), memberOf(problem.memberships()),
      offsets(problem.size), containing(bits), within(bits) {
  budget.spend(3 * problem.cost() + 8 * int64_t(problem.size) * problem.size +
               4 * mask);
  std::vector<unsigned> depths = problem.depths();
  for (unsigned c = 0; c < problem.size; ++c)
    for (unsigned above : problem.targets[c].reach.set_bits())
      offsets[above] =
          std::min(offsets[above], int(depths[above]) - int(depths[c]));
  for (unsigned label = 0; label <= mask; ++label)
    weights.push_back(countPopulation(label));
}

bool Repairer::isBroken(Demand demand) {
  int weight = state(demand).weight;
  unsigned label = labels[demand.compartment];
  return label &&
         (label & ~targetLabels[demand.target] ? weight < 0 : weight > 0);
}

void Repairer::price(unsigned c) {
  containing.clear();
  within.clear();
  for (unsigned t = 0; t < problem.targets.size(); ++t)
    within.add(targetLabels[t] ^ mask, state({c, t}).weight);
  unsigned own = std::exchange(labels[c], 0);
  for (unsigned t : memberOf[c]) {
    unsigned others = meet(problem.targets[t].members, labels);
    for (unsigned d = 0; d < problem.size; ++d)
      containing.add(labels[d] & ~others, labels[d] ? state({d, t}).weight : 0);
    budget.spend(7 * int64_t(problem.size));
  }
  labels[c] = own;
  containing.sumSubsets();
  within.sumSubsets();
  budget.spend(200 + 7 * int64_t(problem.targets.size()) + 5 * int64_t(mask));
}

int Repairer::priceOf(unsigned c, unsigned label) const {
  return containing[label] + within[label ^ mask] +
         std::abs(weights[label] - level - offsets[c]);
}

/// Never the label that \p c has.
unsigned Repairer::cheapest(unsigned c) {
  unsigned best = 0, ties = 0;
  int least = INT_MAX;
  for (unsigned label = 1; label <= mask; ++label) {
    int price = priceOf(c, label);
    if (price > least || label == labels[c])
      continue;
    ties = price < least ? 1 : ties + 1;
    least = price;
    if (ties == 1 || (labels[c] && random() % ties == 0))
      best = label;
  }
  return best;
}

void Repairer::relabel(unsigned c, unsigned label) {
  auto review = [&](Demand demand) {
    if (isBroken(demand) && !std::exchange(state(demand).isListed, true))
      suspects.push_back(demand);
  };
  labels[c] = label;
  for (unsigned t : memberOf[c]) {
    targetLabels[t] = meet(problem.targets[t].members, labels);
    for (unsigned d = 0; d < problem.size; ++d)
      review({d, t});
  }
  for (unsigned t = 0; t < problem.targets.size(); ++t)
    review({c, t});
}

/// Forgets old trouble.
void Repairer::lighten() {
  budget.spend(2 * int64_t(states.size()));
  for (State &s : states)
    if (std::abs(s.weight) > baseWeight)
      s.weight =
          int16_t((s.weight + (s.weight < 0 ? -baseWeight : baseWeight)) / 2);
}

bool Repairer::run(unsigned newLevel, unsigned moves) {
  level = int(newLevel);
  labels.assign(problem.size, 0);
  targetLabels.assign(problem.targets.size(), 0);
  suspects.clear();
  states.clear();
  for (unsigned t = 0; t < problem.targets.size(); ++t)
    for (unsigned c = 0; c < problem.size; ++c) {
      int wanted = t < problem.size && t != c ? -baseWeight : 0;
      states.push_back(
          {int16_t(problem.targets[t].reach[c] ? wanted : baseWeight), false});
    }
  budget.spend(5 * int64_t(states.size()));
  for (unsigned c : order) {
    if (budget.isSpent())
      return false;
    price(c);
    relabel(c, cheapest(c));
  }

  for (unsigned move = 1; !suspects.empty();) {
    std::swap(suspects[random() % suspects.size()], suspects.back());
    Demand demand = suspects.back();
    if (!isBroken(demand)) {
      state(demand).isListed = false;
      suspects.pop_back();
      continue;
    }
    if (move > moves || budget.isSpent())
      return false;
    if (move++ % 2000 == 0)
      lighten();
    const Members &members = problem.targets[demand.target].members;
    unsigned pick = random() % (members.size() + 1);
    unsigned c = pick < members.size() ? members[pick] : demand.compartment;
    price(c);
    unsigned label = cheapest(c);
    int gain = priceOf(c, labels[c]) - priceOf(c, label);
    if (gain <= 0)
      state(demand).weight +=
          state(demand).weight < 0 ? -baseWeight : baseWeight;
    if (gain >= 0)
      relabel(c, label);
  }
  return true;
}

std::optional<Labels> lattice::repair(const Problem &problem, unsigned bits,
                                      Budget &budget) {
  if (budget.isSpent() || bits < 2)
    return std::nullopt;
  Repairer search(problem, bits, budget);
  while (!budget.isSpent())
    if (search.run(bits / 2, 100000))
      return std::move(search.labels);
  return std::nullopt;
}
