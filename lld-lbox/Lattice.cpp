// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The way into the label solver: refuses bad demands, and tries the methods on
// the rest, the cheap ones first.

#include "lld-lbox/LatticeSolver.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

static bool isPlain(const Demands &demands) {
  return demands.nesting.empty() && demands.regions.empty();
}

static std::string findRefusal(const Demands &demands, unsigned bits) {
  if (bits < 1 || bits > maxBits)
    return formatv("labels have {0} bits, and must have 1 to {1}", bits,
                   maxBits);
  if (isPlain(demands))
    return "";

  size_t memberships = 0;
  for (const Members &members : demands.regions)
    memberships += members.size();
  const std::tuple<size_t, unsigned, const char *> limits[] = {
      {demands.compartments, maxCompartments, "compartments"},
      {demands.nesting.size(), maxNesting, "pairs of parent and child"},
      {demands.regions.size(), maxRegions, "shared regions"},
      {memberships, maxMemberships, "members of shared regions"}};
  for (auto [count, limit, what] : limits)
    if (count > limit)
      return formatv("there are {0} {1}, and the label solver takes at most "
                     "{2}",
                     count, what, limit);

  auto isUnknown = [&](unsigned c) { return c >= demands.compartments; };
  for (auto [parent, child] : demands.nesting)
    if (isUnknown(parent) || isUnknown(child))
      return "the nesting names a compartment that does not exist";
  for (const Members &members : demands.regions) {
    if (members.empty())
      return "a shared region has no member";
    if (any_of(members, isUnknown))
      return "a shared region names a compartment that does not exist";
  }
  if (parentsFirst(demands).size() != demands.compartments)
    return "the nesting has a cycle";
  return "";
}

static std::variant<Labelling, Conflict> isolate(unsigned count,
                                                 unsigned bits) {
  Labels labels = layer(bits, std::max(bits / 2, 1U));
  if (count <= labels.size()) {
    labels.resize(count);
    return Labelling{labels, {}};
  }
  Conflict conflict;
  for (unsigned c = 0; c <= labels.size(); ++c)
    conflict.compartments.push_back(c);
  conflict.isProven = true;
  conflict.leastBits = conflict.mostBits = bitsToIsolate(count);
  return conflict;
}

/// Each compartment has a bit, which it shares with those below it.
static Labels bitForEach(const Problem &problem) {
  Labels labels(problem.size);
  for (unsigned c = 0; c < problem.size; ++c)
    for (unsigned above : problem.targets[c].reach.set_bits())
      labels[c] |= 1U << above;
  return labels;
}

/// A few pairs that share across trees or teams hide their structure. So this
/// builds without the pairs, and repairs the result.
static std::optional<Labels> buildThenRepair(const Problem &problem,
                                             unsigned bits, Budget &budget) {
  Problem relaxed = problem;
  erase_if(relaxed.targets,
           [](const Target &target) { return target.members.size() == 2; });
  if (relaxed.targets.size() == problem.targets.size())
    return std::nullopt;
  std::optional<Labels> start = build(relaxed, bits, 0, budget);
  return start ? repairFrom(problem, *start, bits, budget) : std::nullopt;
}

Outcome lattice::attempt(const Problem &problem, unsigned bits, int64_t effort,
                         Budget &budget) {
  if (problem.size <= bits)
    return {bitForEach(problem)};
  if (leastBits(problem, budget) > bits)
    return {std::nullopt, /*isImpossible=*/true};

  Outcome outcome;
  auto give = [&](int64_t percent, function_ref<Outcome(Budget &)> method) {
    Budget share(effort * percent / 100, budget);
    if (!outcome.isSettled())
      outcome = method(share);
  };
  auto building = [&](int64_t searchSteps) {
    return [&, searchSteps](Budget &share) {
      return Outcome{build(problem, bits, searchSteps, share)};
    };
  };
  auto repairing = [&](Budget &share) {
    return Outcome{repair(problem, bits, share)};
  };
  auto backtracking = [&](Budget &share) {
    return backtrack(problem, bits, share);
  };
  give(15, building(0));
  give(1, backtracking);
  give(4, repairing);
  give(10, [&](Budget &share) {
    return Outcome{buildThenRepair(problem, bits, share)};
  });
  give(25, building(effort / 40));
  give(50, repairing);
  give(15, backtracking);
  return outcome;
}

std::variant<Labelling, Conflict> lattice::solve(const Demands &demands,
                                                 unsigned bits) {
  Conflict refused;
  refused.refusal = findRefusal(demands, bits);
  if (!refused.refusal.empty())
    return refused;
  if (isPlain(demands))
    return isolate(demands.compartments, bits);

  Budget unlimited;
  Outcome outcome = attempt(Problem(demands), bits, fullEffort, unlimited);
  if (!outcome.labels)
    return explain(demands, bits, outcome.isImpossible);
  Labelling result{*outcome.labels, {}};
  for (const Members &members : demands.regions)
    result.regions.push_back(meet(members, result.compartments));
  return result;
}
