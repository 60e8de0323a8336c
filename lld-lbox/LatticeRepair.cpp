// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Local search. Every compartment has a label at all times. A move picks a
// broken demand and gives one of its compartments the label that breaks least.
// A demand that stays broken grows heavier, until others give way to it.
//
// Each demand on a compartment is about the labels within some mask, or those
// that contain one, so two sums over subsets price all its labels at once.
// Wide labels are too many for that, so a move changes only a window of bits.

#include "lld-lbox/LatticePrices.h"
#include "lld-lbox/LatticeSolver.h"
#include <random>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

/// What a demand weighs at first, and what it gains when no move mends it.
constexpr int baseWeight = 8, addedWeight = 2;
/// Nesting that has grown this heavy is mended whatever that breaks.
constexpr int stuckWeight = 50;
/// The price of each bit by which a label is off its level. Labels that have
/// equally many bits set pack best.
constexpr int levelPull = 3;
/// The moves for each compartment, in a trial of a level and in a full run.
constexpr unsigned trialMoves = 3, fullMoves = 200;
constexpr unsigned movesToForget = 5000;
constexpr unsigned maxWindow = 10;

namespace {
class Repairer {
public:
  Repairer(const Problem &problem, unsigned bits, Budget &budget);
  /// Starts afresh, leaning to labels that have \p level bits set.
  bool run(unsigned level, unsigned moves);
  /// Starts from \p start, and leans to its levels.
  bool run(const Labels &start, unsigned moves);
  size_t countBroken() {
    return count_if(suspects, [&](Demand demand) { return isBroken(demand); });
  }

  Labels labels;

private:
  /// Whether a compartment dominates a target.
  struct Demand {
    unsigned compartment, target;
  };
  struct Move {
    unsigned label;
    int gain;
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
  /// Brings bit \p count down to bit 0.
  unsigned rotate(unsigned label, unsigned count) const {
    return (label >> count | label << (bits - count)) & ((1U << bits) - 1);
  }
  void price(unsigned c, unsigned turn, unsigned fixed);
  Move bestMove(unsigned c, unsigned from);
  void relabel(unsigned c, unsigned label);
  void lighten();
  void reset();
  bool mend(unsigned moves);

  const Problem &problem;
  unsigned bits, windowBits, window;
  Budget &budget;
  Members order;
  std::vector<std::vector<unsigned>> memberOf;
  /// A parent leans to a bit fewer for each generation below it.
  std::vector<int> offsets;
  std::vector<uint8_t> bitCounts;
  int level = 0;
  Labels targetLabels;
  std::vector<State> states;
  /// Holds every broken demand, and some that have been mended since.
  std::vector<Demand> suspects;
  /// By label, and by its complement.
  Prices containing, within;
  /// The standard fixes its output.
  std::mt19937 random;
};
} // namespace

Repairer::Repairer(const Problem &problem, unsigned bits, Budget &budget)
    : problem(problem), bits(bits), windowBits(std::min(bits, maxWindow)),
      window((1U << windowBits) - 1), budget(budget),
      order(problem.connectedOrder()), memberOf(problem.memberships()),
      offsets(problem.size), containing(windowBits), within(windowBits) {
  budget.spend(3 * problem.cost() + 8 * int64_t(problem.size) * problem.size +
               4 * int64_t(window));
  std::vector<unsigned> depths = problem.depths();
  for (unsigned c = 0; c < problem.size; ++c)
    for (unsigned above : problem.targets[c].reach.set_bits())
      offsets[above] =
          std::min(offsets[above], int(depths[above]) - int(depths[c]));
  for (unsigned label = 0; label <= window; ++label)
    bitCounts.push_back(countPopulation(label));
}

bool Repairer::isBroken(Demand demand) {
  int weight = state(demand).weight;
  unsigned label = labels[demand.compartment];
  return label &&
         (label & ~targetLabels[demand.target] ? weight < 0 : weight > 0);
}

/// Prices each value of the window, when labels are rotated by \p turn and the
/// other bits of \p c are \p fixed.
void Repairer::price(unsigned c, unsigned turn, unsigned fixed) {
  containing.clear();
  within.clear();
  for (unsigned t = 0; t < problem.targets.size(); ++t) {
    unsigned lacking = ~rotate(targetLabels[t], turn);
    within.add(lacking & window, lacking & fixed ? 0 : state({c, t}).weight);
  }
  unsigned own = std::exchange(labels[c], 0);
  for (unsigned t : memberOf[c]) {
    unsigned others = meet(problem.targets[t].members, labels);
    for (unsigned d = 0; d < problem.size; ++d) {
      unsigned needed = rotate(labels[d] & ~others, turn);
      if (labels[d] && !(needed & ~(window | fixed)))
        containing.add(needed & window, state({d, t}).weight);
    }
    budget.spend(10 * int64_t(problem.size));
  }
  labels[c] = own;
  containing.sumSubsets();
  within.sumSubsets();
  budget.spend(200 + 10 * int64_t(problem.targets.size()) +
               5 * int64_t(window));
}

/// The best label near \p from, other than the one that \p c has.
Repairer::Move Repairer::bestMove(unsigned c, unsigned from) {
  unsigned turn = bits > windowBits ? random() % bits : 0;
  unsigned own = rotate(labels[c], turn), fixed = rotate(from, turn) & ~window;
  price(c, turn, fixed);
  int wanted = level + offsets[c] - int(countPopulation(fixed));
  auto priceOf = [&](unsigned value) {
    return containing[value] + within[value ^ window] +
           levelPull * std::abs(bitCounts[value] - wanted);
  };
  unsigned best = 0, ties = 0;
  int least = INT_MAX;
  for (unsigned value = !fixed; value <= window; ++value) {
    int price = priceOf(value);
    if (price > least || (value | fixed) == own)
      continue;
    ties = price < least ? 1 : ties + 1;
    least = price;
    // First labels take the lowest value, which leaves most room.
    if (ties == 1 || (own && random() % ties == 0))
      best = value;
  }
  return {rotate(best | fixed, bits - turn), priceOf(own & window) - least};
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

void Repairer::reset() {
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
}

bool Repairer::run(const Labels &start, unsigned moves) {
  reset();
  for (unsigned c : order) {
    offsets[c] = int(countPopulation(start[c])) - level;
    relabel(c, start[c]);
  }
  return mend(moves);
}

bool Repairer::run(unsigned newLevel, unsigned moves) {
  if (budget.isSpent())
    return false;
  level = int(newLevel);
  reset();
  for (unsigned c : order) {
    if (budget.isSpent())
      return false;
    relabel(c, bestMove(c, random() & ((1U << bits) - 1)).label);
  }
  return mend(moves);
}

bool Repairer::mend(unsigned moves) {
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
    if (move++ % movesToForget == 0)
      lighten();
    const Members &members = problem.targets[demand.target].members;
    unsigned pick = random() % (members.size() + 1);
    unsigned c = pick < members.size() ? members[pick] : demand.compartment;
    auto [label, gain] = bestMove(c, labels[c]);
    if (gain <= 0)
      state(demand).weight +=
          state(demand).weight < 0 ? -addedWeight : addedWeight;
    if (gain >= 0)
      relabel(c, label);
    // A child may lack bits of its parent's that no one window holds.
    if (bits > windowBits && state(demand).weight < -stuckWeight)
      relabel(demand.target,
              labels[demand.target] | labels[demand.compartment]);
  }
  return true;
}

std::optional<Labels> lattice::repairFrom(const Problem &problem,
                                          const Labels &start, unsigned bits,
                                          Budget &budget) {
  Repairer search(problem, bits, budget);
  if (search.run(start, UINT_MAX))
    return std::move(search.labels);
  return std::nullopt;
}

std::optional<Labels> lattice::repair(const Problem &problem, unsigned bits,
                                      Budget &budget) {
  if (budget.isSpent() || bits < 2)
    return std::nullopt;
  Repairer search(problem, bits, budget);
  // The more that is shared, the lower the level that suits. Short trials rank
  // the levels, and the best three take turns.
  std::vector<std::pair<size_t, unsigned>> ranking;
  for (unsigned level :
       {bits / 2, bits / 4, bits * 2 / 5, bits / 3, bits / 2 + 1}) {
    if (search.run(level, trialMoves * problem.size))
      return std::move(search.labels);
    ranking.emplace_back(search.countBroken(), level);
  }
  sort(ranking);
  for (unsigned run = 0; !budget.isSpent(); ++run)
    if (search.run(ranking[run % 3].second, fullMoves * problem.size))
      return std::move(search.labels);
  return std::nullopt;
}
