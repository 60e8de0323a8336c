// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Explains a failure: drops compartments and regions for as long as the rest
// still does not fit, and finds how many bits the whole needs.
//
// To drop a parent and child would be to demand that they be kept apart. So
// nesting goes only with a compartment, and only if the others stay as they
// stood. Whatever does not fit in what is left then does not fit in the whole.

#include "lld-lbox/LatticeSolver.h"
#include <numeric>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

/// The demands that \p part names, renumbered from 0.
static Demands extract(const Demands &whole, const Conflict &part) {
  Demands result;
  std::vector<unsigned> number(whole.compartments);
  for (unsigned c : part.compartments)
    number[c] = result.compartments++;
  for (unsigned i : part.nesting)
    result.nesting.emplace_back(number[whole.nesting[i].first],
                                number[whole.nesting[i].second]);
  for (unsigned i : part.regions) {
    result.regions.push_back(whole.regions[i]);
    for (unsigned &member : result.regions.back())
      member = number[member];
  }
  return result;
}

namespace {
class Shrinker {
public:
  using Test = function_ref<bool(const Problem &)>;

  Shrinker(const Demands &demands, const Problem &whole, Conflict start,
           Budget &budget, Test fails)
      : history{std::move(start)}, demands(demands), whole(whole),
        budget(budget), fails(fails) {}

  /// Ever smaller parts that fail the test, from the start on.
  std::vector<Conflict> run();

private:
  using List = std::vector<unsigned> Conflict::*;

  bool tryWithout(List list, ArrayRef<unsigned> dropped);
  bool tryOnly(const Members &kept);
  void dropFrom(List list, std::vector<unsigned> candidates);

  std::vector<Conflict> history;
  const Demands &demands;
  const Problem &whole;
  Budget &budget;
  Test fails;
};
} // namespace

bool Shrinker::tryWithout(List list, ArrayRef<unsigned> dropped) {
  Conflict part = history.back();
  BitVector isDropped(std::max(maxNesting, maxRegions));
  for (unsigned i : dropped)
    isDropped.set(i);
  erase_if(part.*list, [&](unsigned i) { return isDropped[i]; });

  BitVector isKept(whole.size);
  for (unsigned c : part.compartments)
    isKept.set(c);
  erase_if(part.nesting, [&](unsigned i) {
    return !isKept[demands.nesting[i].first] ||
           !isKept[demands.nesting[i].second];
  });
  erase_if(part.regions, [&](unsigned i) {
    budget.spend(150 + 30 * int64_t(demands.regions[i].size()));
    return !all_of(demands.regions[i], [&](unsigned c) { return isKept[c]; });
  });

  Problem problem(extract(demands, part));
  budget.spend(2 * problem.cost() +
               80 * int64_t(history.back().nesting.size()));
  for (auto [c, target] : zip(part.compartments, problem.targets)) {
    BitVector above = whole.targets[c].reach;
    if ((above &= isKept).count() != target.reach.count())
      return false;
  }
  // Nesting that changes nothing needs no new test.
  if (list != &Conflict::nesting && !fails(problem))
    return false;
  history.push_back(std::move(part));
  return true;
}

bool Shrinker::tryOnly(const Members &kept) {
  Members dropped = history.back().compartments;
  erase_if(dropped, [&](unsigned c) { return is_contained(kept, c); });
  return !dropped.empty() && tryWithout(&Conflict::compartments, dropped);
}

/// The last \p length of a longest chain, or all of it.
static Members longestChain(const Problem &problem, unsigned length) {
  std::vector<unsigned> depths = problem.depths();
  unsigned last =
      std::max_element(depths.begin(), depths.end()) - depths.begin();
  Members chain = {last};
  while (chain.size() < length && depths[last] > 1) {
    unsigned parent = 0;
    while (!problem.isAbove(parent, last) || depths[parent] != depths[last] - 1)
      ++parent;
    chain.push_back(last = parent);
  }
  return chain;
}

/// Tries to drop long runs, then ever shorter ones.
void Shrinker::dropFrom(List list, std::vector<unsigned> candidates) {
  // Leaves some steps for the other lists.
  int64_t limit = budget.spent() + fullEffort / 2;
  for (size_t run = PowerOf2Ceil(candidates.size() / 8 + 1); run; run /= 2)
    for (size_t i = 0; i < candidates.size() && !budget.isSpent() &&
                       budget.spent() < limit;) {
      size_t count = std::min(run, candidates.size() - i);
      auto first = candidates.begin() + ptrdiff_t(i);
      if (tryWithout(list, makeArrayRef(&*first, count)))
        candidates.erase(first, first + ptrdiff_t(count));
      else
        i += count;
    }
}

std::vector<Conflict> Shrinker::run() {
  // The two commonest causes, which are slow to find in dense nesting.
  if (!tryOnly(longestChain(whole, maxBits + 1)))
    tryOnly(whole.crowd());
  if (!history.back().regions.empty())
    tryWithout(&Conflict::regions, history.back().regions);

  std::vector<unsigned> ties = whole.degrees();
  for (unsigned c = 0; c < whole.size; ++c)
    ties[c] += whole.targets[c].reach.count();
  unsigned busiest = std::max_element(ties.begin(), ties.end()) - ties.begin();
  for (const Members &component : whole.components())
    if (is_contained(component, busiest))
      tryOnly(component);

  std::vector<unsigned> depths = whole.depths();
  for (size_t before = 0; before != history.size();) {
    before = history.size();
    // A few that are closely tied say more than a crowd, so they go last.
    Members order = history.back().compartments;
    stable_sort(order, [&](unsigned a, unsigned b) {
      return std::tie(ties[a], depths[b]) < std::tie(ties[b], depths[a]);
    });
    dropFrom(&Conflict::compartments, std::move(order));
    dropFrom(&Conflict::regions, history.back().regions);
  }
  dropFrom(&Conflict::nesting, history.back().nesting);
  return std::move(history);
}

/// A part on which a full attempt fails too. Brief attempts propose it.
static Conflict shrinkUnproven(const Demands &demands, const Problem &whole,
                               Conflict start, unsigned bits) {
  Budget proposing(fullEffort), confirming;
  auto fails = [&](const Problem &problem) {
    return !attempt(problem, bits, fullEffort / 64, proposing).labels &&
           !proposing.isSpent();
  };
  std::vector<Conflict> parts =
      Shrinker(demands, whole, std::move(start), proposing, fails).run();
  // Tries the smallest, then bisects.
  size_t failing = 0, fitting = parts.size();
  for (size_t i = fitting - 1;
       i > failing && confirming.spent() < 2 * fullEffort;
       i = (failing + fitting) / 2) {
    Outcome outcome = attempt(Problem(extract(demands, parts[i])), bits,
                              fullEffort, confirming);
    parts[i].isProven = outcome.isImpossible;
    (outcome.labels ? fitting : failing) = i;
  }
  return parts[failing];
}

static Conflict shrinkProven(const Demands &demands, const Problem &whole,
                             Conflict start, unsigned bits) {
  Budget budget(2 * fullEffort);
  auto fails = [&](const Problem &problem) {
    if (leastBits(problem, budget) > bits)
      return true;
    // The complete search rarely finishes on more.
    constexpr unsigned smallSize = 24;
    Budget share(fullEffort / 25, budget);
    return problem.size <= smallSize && !build(problem, bits, 0, share) &&
           backtrack(problem, bits, share).isImpossible;
  };
  return Shrinker(demands, whole, std::move(start), budget, fails).run().back();
}

static void boundBits(const Problem &whole, unsigned bits, Conflict &conflict) {
  Budget budget(2 * fullEffort);
  conflict.leastBits =
      std::max(leastBits(whole, budget), conflict.isProven ? bits + 1 : 1);
  // A bit for each compartment always does.
  conflict.mostBits = whole.size;
  for (unsigned width = std::max(bits + 1, conflict.leastBits);
       width <= maxBits && width < conflict.mostBits; ++width) {
    Outcome outcome = attempt(whole, width, fullEffort / 4, budget);
    if (outcome.labels)
      conflict.mostBits = width;
    if (outcome.isImpossible)
      conflict.leastBits = width + 1;
  }
  // Past the widest label a rough bound will do. Packing has a table of all
  // labels, so it stops sooner than the local search.
  for (unsigned width : {17, 18, 19, 20, 24, 31}) {
    Budget share(fullEffort / 10);
    if (width >= conflict.leastBits && width < conflict.mostBits &&
        (width <= 20 ? build(whole, width, 0, share)
                     : repair(whole, width, share)))
      conflict.mostBits = width;
  }
}

static std::vector<unsigned> indices(size_t count) {
  std::vector<unsigned> result(count);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

Conflict lattice::explain(const Demands &demands, unsigned bits,
                          bool isProven) {
  Problem whole(demands);
  Conflict conflict;
  conflict.compartments = indices(demands.compartments);
  conflict.nesting = indices(demands.nesting.size());
  conflict.regions = indices(demands.regions.size());
  conflict.isProven = isProven;
  if (!isProven)
    conflict = shrinkUnproven(demands, whole, conflict, bits);
  if (conflict.isProven)
    conflict = shrinkProven(demands, whole, conflict, bits);
  boundBits(whole, bits, conflict);
  return conflict;
}
