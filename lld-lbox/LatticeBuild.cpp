// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Builds labels from the structure of a problem. Unrelated components are each
// made as narrow as they go, and packed. A connected problem gives one bit to a
// parent, a hub or a large region, which then needs no more thought, and what
// is left often falls apart. A part with no such structure is searched.

#include "lld-lbox/LatticeSolver.h"
#include <map>
#include <numeric>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

namespace {
class Builder {
public:
  Builder(int64_t searchSteps, Budget &budget)
      : searchSteps(searchSteps), budget(budget) {}

  std::optional<Labels> takeApart(const Problem &problem, unsigned bits);

private:
  std::optional<Labels> fit(const Problem &problem, unsigned bits);
  std::optional<Labels> search(const Problem &problem, unsigned bits);
  std::optional<Pattern> narrowest(const Problem &problem, unsigned bits);
  std::optional<Labels> sideBySide(const Problem &problem,
                                   std::vector<Members> components,
                                   unsigned bits);
  std::optional<Labels> withOwnBit(const Problem &problem, unsigned hub,
                                   unsigned bits);
  std::optional<Labels> withRegionBit(const Problem &problem, unsigned bits);
  std::optional<Labels> withBottom(const Problem &problem, unsigned bits);
  std::optional<Labels> stacked(const Problem &problem, unsigned bits);

  int64_t searchSteps;
  Budget &budget;
  /// Programs repeat their shapes, and so does the recursion.
  std::map<std::vector<unsigned>, std::optional<Labels>> known;
};
} // namespace

static unsigned bitsUsed(const Labels &labels) {
  unsigned all =
      std::accumulate(labels.begin(), labels.end(), 0U, std::bit_or<>());
  return 32 - countLeadingZeros(all);
}

std::optional<Labels> Builder::fit(const Problem &problem, unsigned bits) {
  if (problem.size >> bits || budget.isSpent())
    return std::nullopt;
  budget.spend(problem.cost());
  std::vector<unsigned> key = {bits, problem.size};
  for (const Target &target : problem.targets) {
    if (target.members.size() > 1)
      append_range(key, target.members);
    else
      for (unsigned above : target.reach.set_bits())
        key.push_back(above);
    key.push_back(problem.size);
  }
  auto [entry, isNew] = known.try_emplace(std::move(key));
  if (isNew) {
    entry->second = takeApart(problem, bits);
    if (!entry->second)
      entry->second = search(problem, bits);
  }
  return entry->second;
}

std::optional<Labels> Builder::search(const Problem &problem, unsigned bits) {
  // Below a top the same search has just failed.
  if (!searchSteps || problem.top() || leastBits(problem, budget) > bits)
    return std::nullopt;
  Budget share(searchSteps, budget), brief(searchSteps / 16, share);
  Outcome outcome = backtrack(problem, bits, brief);
  return outcome.isSettled() ? outcome.labels : repair(problem, bits, share);
}

std::optional<Pattern> Builder::narrowest(const Problem &problem,
                                          unsigned bits) {
  // The prefix keeps a top from being the root, so it needs no bit here.
  std::optional<unsigned> top = problem.top();
  Problem rest = top ? problem.part(problem.allBut(*top)) : problem;
  std::optional<Pattern> best;
  while (std::optional<Labels> labels = fit(rest, bits)) {
    if (top)
      labels->insert(labels->begin() + *top, 0);
    best = {{}, *labels, bitsUsed(*labels)};
    bits = best->bits - 1;
  }
  return best;
}

std::optional<Labels> Builder::sideBySide(const Problem &problem,
                                          std::vector<Members> components,
                                          unsigned bits) {
  std::vector<Pattern> patterns;
  int64_t scan = problem.cost() / 16;
  for (Members &component : components) {
    std::optional<Pattern> pattern = Pattern{{}, {0}, 0};
    if (component.size() > 1) {
      budget.spend(scan);
      pattern = narrowest(problem.part(component), bits);
    }
    if (!pattern)
      return std::nullopt;
    pattern->compartments = std::move(component);
    patterns.push_back(std::move(*pattern));
  }
  return pack(problem, std::move(patterns), bits, budget);
}

/// \p hub has no parent. Its label is one bit, which only those below it share.
std::optional<Labels> Builder::withOwnBit(const Problem &problem, unsigned hub,
                                          unsigned bits) {
  std::optional<Labels> labels =
      fit(problem.part(problem.allBut(hub)), bits - 1);
  if (!labels)
    return std::nullopt;
  unsigned bit = 1U << bitsUsed(*labels);
  labels->insert(labels->begin() + hub, 0);
  for (unsigned c = 0; c < problem.size; ++c)
    if (problem.isAbove(hub, c))
      (*labels)[c] |= bit;
  return labels;
}

/// One bit marks all who are outside the largest region.
std::optional<Labels> Builder::withRegionBit(const Problem &problem,
                                             unsigned bits) {
  auto largest =
      std::max_element(problem.targets.begin(), problem.targets.end(),
                       [](const Target &a, const Target &b) {
                         return a.members.size() < b.members.size();
                       });
  if (largest->members.size() < std::max(5U, problem.size / 8))
    return std::nullopt;
  Problem rest = problem;
  rest.targets.erase(rest.targets.begin() +
                     (largest - problem.targets.begin()));
  std::optional<Labels> labels = fit(rest, bits - 1);
  if (!labels)
    return std::nullopt;
  unsigned bit = 1U << bitsUsed(*labels);
  for (unsigned c = 0; c < problem.size; ++c)
    if (!largest->reach[c])
      (*labels)[c] |= bit;
  return labels;
}

/// A child of everybody has every bit set, and may need no bit of its own.
std::optional<Labels> Builder::withBottom(const Problem &problem,
                                          unsigned bits) {
  unsigned bottom = 0;
  while (bottom < problem.size && !problem.targets[bottom].reach.all())
    ++bottom;
  if (bottom == problem.size)
    return std::nullopt;
  Problem rest = problem.part(problem.allBut(bottom));
  std::optional<Labels> labels = fit(rest, bits);
  if (!labels)
    return std::nullopt;
  labels->insert(labels->begin() + bottom, (1U << bits) - 1);
  for (const Target &target : problem.targets)
    if (!target.reach[bottom] &&
        meet(target.members, *labels) == (*labels)[bottom])
      return std::nullopt;
  return labels;
}

/// Where some are above all the rest, each side has bits of its own.
std::optional<Labels> Builder::stacked(const Problem &problem, unsigned bits) {
  std::vector<unsigned> depths = problem.depths();
  unsigned deepest = *std::max_element(depths.begin(), depths.end());
  for (unsigned cut = 1; cut < std::min(bits, deepest); ++cut) {
    Members upper, lower;
    for (unsigned c = 0; c < problem.size; ++c)
      (depths[c] <= cut ? upper : lower).push_back(c);
    budget.spend(problem.cost());
    if (!all_of(upper, [&](unsigned a) {
          return all_of(lower,
                        [&](unsigned b) { return problem.isAbove(a, b); });
        }))
      continue;
    std::optional<Pattern> high = narrowest(problem.part(upper), bits - 1);
    std::optional<Labels> low =
        high ? fit(problem.part(lower), bits - high->bits) : std::nullopt;
    if (!low)
      break;
    Labels labels(problem.size);
    for (auto [c, label] : zip(upper, high->labels))
      labels[c] = label;
    for (auto [c, label] : zip(lower, *low))
      labels[c] = ((label + 1) << high->bits) - 1;
    return labels;
  }
  return std::nullopt;
}

std::optional<Labels> Builder::takeApart(const Problem &problem,
                                         unsigned bits) {
  budget.spend(2 * problem.cost());
  std::vector<Members> components = problem.components();
  if (components.size() == problem.size) {
    unsigned needed = bitsToIsolate(problem.size);
    if (needed > bits)
      return std::nullopt;
    Labels labels = layer(needed, std::max(needed / 2, 1U));
    labels.resize(problem.size);
    return labels;
  }
  if (components.size() > 1)
    if (std::optional<Labels> labels =
            sideBySide(problem, std::move(components), bits))
      return labels;
  if (std::optional<unsigned> top = problem.top())
    return withOwnBit(problem, *top, bits);
  if (std::optional<Labels> labels = withBottom(problem, bits))
    return labels;
  if (std::optional<Labels> labels = stacked(problem, bits))
    return labels;

  std::vector<unsigned> degrees = problem.degrees();
  for (unsigned c = 0; c < problem.size; ++c)
    if (problem.targets[c].reach.count() > 1)
      degrees[c] = 0;
  auto hub = std::max_element(degrees.begin(), degrees.end());
  if (problem.size <= bits || *hub >= std::max(3U, problem.size / 8))
    if (std::optional<Labels> labels =
            withOwnBit(problem, hub - degrees.begin(), bits))
      return labels;
  return withRegionBit(problem, bits);
}

std::optional<Labels> lattice::build(const Problem &problem, unsigned bits,
                                     int64_t searchSteps, Budget &budget) {
  return Builder(searchSteps, budget).takeApart(problem, bits);
}
