// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Puts demands in normal form, and answers questions about their shape.

#include "lld-lbox/LatticeSolver.h"
#include "llvm/ADT/IntEqClasses.h"
#include <numeric>

using namespace llvm;
using namespace lld;
using namespace lld::lattice;

Members lattice::parentsFirst(const Demands &demands) {
  std::vector<Members> children(demands.compartments);
  std::vector<unsigned> parentsLeft(demands.compartments);
  for (auto [parent, child] : demands.nesting) {
    children[parent].push_back(child);
    ++parentsLeft[child];
  }
  Members order;
  for (unsigned c = 0; c < demands.compartments; ++c)
    if (!parentsLeft[c])
      order.push_back(c);
  for (size_t i = 0; i < order.size(); ++i)
    for (unsigned child : children[order[i]])
      if (!--parentsLeft[child])
        order.push_back(child);
  return order;
}

Problem::Problem(const Demands &demands)
    : size(demands.compartments), targets(size) {
  std::vector<Members> parents(size);
  for (auto [parent, child] : demands.nesting)
    parents[child].push_back(parent);
  for (unsigned c : parentsFirst(demands)) {
    targets[c] = {{c}, BitVector(size)};
    targets[c].reach.set(c);
    for (unsigned parent : parents[c])
      targets[c].reach |= targets[parent].reach;
  }
  addRegions(demands.regions);
}

void Problem::addRegions(std::vector<Members> regions) {
  for (Members &members : regions) {
    BitVector reach(size), lowest(size);
    for (unsigned member : members) {
      if (reach[member])
        continue;
      reach |= targets[member].reach;
      lowest.reset(targets[member].reach);
      lowest.set(member);
    }
    members.clear();
    for (unsigned member : lowest.set_bits())
      members.push_back(member);
    if (members.size() > 1 && !reach.all())
      targets.push_back({std::move(members), std::move(reach)});
  }
  auto first = targets.begin() + size;
  std::sort(first, targets.end(), [](const Target &a, const Target &b) {
    return a.members < b.members;
  });
  auto isSame = [](const Target &a, const Target &b) {
    return a.members == b.members;
  };
  targets.erase(std::unique(first, targets.end(), isSame), targets.end());
}

std::optional<unsigned> Problem::top() const {
  BitVector aboveAll(size, true);
  for (unsigned c = 0; c < size; ++c)
    aboveAll &= targets[c].reach;
  if (aboveAll.none())
    return std::nullopt;
  return aboveAll.find_first();
}

std::vector<unsigned> Problem::depths() const {
  std::vector<std::pair<unsigned, unsigned>> order;
  for (unsigned c = 0; c < size; ++c)
    order.emplace_back(targets[c].reach.count(), c);
  sort(order);
  std::vector<unsigned> depth(size);
  for (auto [count, c] : order) {
    for (unsigned above : targets[c].reach.set_bits())
      depth[c] = std::max(depth[c], depth[above]);
    ++depth[c];
  }
  return depth;
}

Members Problem::crowd() const {
  std::vector<Members> sets(size + 1);
  BitVector childless(size, true);
  std::vector<unsigned> depth = depths();
  for (unsigned c = 0; c < size; ++c) {
    sets[depth[c]].push_back(c);
    for (unsigned above : targets[c].reach.set_bits())
      if (above != c)
        childless.reset(above);
  }
  for (unsigned c : childless.set_bits())
    sets[0].push_back(c);
  return *std::max_element(
      sets.begin(), sets.end(),
      [](const Members &a, const Members &b) { return a.size() < b.size(); });
}

std::vector<unsigned> Problem::degrees() const {
  std::vector<unsigned> degree(size);
  for (unsigned c = 0; c < size; ++c)
    for (unsigned above : targets[c].reach.set_bits())
      degree[above] += above != c;
  for (const Target &region : regions())
    for (unsigned member : region.members)
      ++degree[member];
  return degree;
}

std::vector<std::vector<unsigned>> Problem::memberships() const {
  std::vector<std::vector<unsigned>> result(size);
  for (unsigned t = 0; t < targets.size(); ++t)
    for (unsigned member : targets[t].members)
      result[member].push_back(t);
  return result;
}

std::vector<Members> Problem::components() const {
  IntEqClasses classes(size);
  for (unsigned c = 0; c < size; ++c)
    for (unsigned above : targets[c].reach.set_bits())
      classes.join(c, above);
  for (const Target &region : regions())
    for (unsigned member : region.members)
      classes.join(member, region.members.front());
  classes.compress();
  std::vector<Members> result(classes.getNumClasses());
  for (unsigned c = 0; c < size; ++c)
    result[classes[c]].push_back(c);
  return result;
}

Members Problem::connectedOrder() const {
  // Ties to those already taken count for most, and the latest of them first.
  std::vector<std::pair<unsigned, unsigned>> rank;
  for (unsigned degree : degrees())
    rank.emplace_back(0, degree);
  std::vector<std::vector<unsigned>> memberOf = memberships();
  BitVector left(size, true), isOpen(targets.size());
  Members order;
  while (left.any()) {
    unsigned next = left.find_first();
    for (unsigned c : left.set_bits())
      if (rank[c] > rank[next])
        next = c;
    left.reset(next);
    order.push_back(next);
    auto tie = [&](unsigned c) { rank[c].first += order.size(); };
    for (unsigned c : left.set_bits())
      if (isAbove(next, c) || isAbove(c, next))
        tie(c);
    for (unsigned t : memberOf[next]) {
      if (!isOpen[t])
        for_each(targets[t].members, tie);
      isOpen.set(t);
    }
  }
  return order;
}

Members Problem::allBut(unsigned compartment) const {
  Members rest(size);
  std::iota(rest.begin(), rest.end(), 0);
  rest.erase(rest.begin() + compartment);
  return rest;
}

Problem Problem::part(const Members &kept,
                      function_ref<bool(const Target &)> filter) const {
  std::vector<int> number(size, -1);
  Problem result;
  for (unsigned c : kept)
    number[c] = int(result.size++);
  for (unsigned c : kept) {
    BitVector reach(result.size);
    for (unsigned above : targets[c].reach.set_bits())
      if (number[above] >= 0)
        reach.set(number[above]);
    result.targets.push_back({{unsigned(number[c])}, std::move(reach)});
  }
  std::vector<Members> keptRegions;
  for (const Target &region : regions()) {
    if (filter && !filter(region))
      continue;
    Members members;
    for (unsigned member : region.members)
      if (number[member] >= 0)
        members.push_back(number[member]);
    if (members.size() > 1)
      keptRegions.push_back(std::move(members));
  }
  result.addRegions(std::move(keptRegions));
  return result;
}

int64_t Problem::cost() const {
  int64_t steps = 200;
  for (const Target &target : targets)
    steps += 150 + int64_t(target.members.size()) * (30 + size / 16);
  for (unsigned c = 0; c < size; ++c)
    steps += 10 * int64_t(targets[c].reach.count());
  return steps;
}
