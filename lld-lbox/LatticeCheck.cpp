// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Proves a labelling right, by trying every compartment against every label.
// Isolation rests on this file and not on the solver, so it shares no code with
// the solver and is kept plain.

#include "abi/platform.h"
#include "lld-lbox/Lattice.h"

using namespace lld;
using namespace lld::lattice;

static std::string compartment(size_t number) {
  return "compartment " + std::to_string(number);
}

static std::string region(size_t number) {
  return "region " + std::to_string(number);
}

static std::string wrongAccess(size_t actor, bool isWanted,
                               const std::string &target) {
  return compartment(actor) +
         (isWanted ? " does not dominate " : " must not dominate ") + target;
}

/// Marks \p top and all that are below it.
static std::vector<bool>
findBelow(const std::vector<std::vector<unsigned>> &children, unsigned top) {
  std::vector<bool> isBelow(children.size());
  std::vector<unsigned> pending = {top};
  while (!pending.empty()) {
    unsigned next = pending.back();
    pending.pop_back();
    if (!isBelow[next])
      pending.insert(pending.end(), children[next].begin(),
                     children[next].end());
    isBelow[next] = true;
  }
  return isBelow;
}

std::string lattice::findFlaw(const Demands &demands, const Labelling &labels,
                              unsigned bits) {
  unsigned count = demands.compartments;
  if (labels.compartments.size() != count ||
      labels.regions.size() != demands.regions.size())
    return "the number of labels is wrong";

  for (unsigned c = 0; c < count; ++c) {
    if (labels.compartments[c] == LBOX_LABEL_TOP)
      return compartment(c) + " has the root's label";
    if (bits < 32 && labels.compartments[c] >> bits)
      return compartment(c) + " has a label that is too wide";
  }

  for (size_t r = 0; r < demands.regions.size(); ++r) {
    unsigned meet = LBOX_LABEL_TOP;
    for (unsigned member : demands.regions[r]) {
      if (member >= count)
        return region(r) + " has a member that does not exist";
      meet = LBOX_MEET(meet, labels.compartments[member]);
    }
    if (labels.regions[r] != meet)
      return region(r) + " is not at the meet of its members";
  }

  std::vector<std::vector<unsigned>> children(count);
  for (auto [parent, child] : demands.nesting) {
    if (parent >= count || child >= count)
      return "the nesting names a compartment that does not exist";
    children[parent].push_back(child);
  }

  for (unsigned actor = 0; actor < count; ++actor) {
    unsigned label = labels.compartments[actor];
    std::vector<bool> isBelow = findBelow(children, actor);
    for (unsigned c = 0; c < count; ++c)
      if (LBOX_DOMINATES(label, labels.compartments[c]) != isBelow[c])
        return wrongAccess(actor, isBelow[c], compartment(c));
    for (size_t r = 0; r < demands.regions.size(); ++r) {
      bool isWanted = false;
      for (unsigned member : demands.regions[r])
        isWanted = isWanted || isBelow[member];
      if (LBOX_DOMINATES(label, labels.regions[r]) != isWanted)
        return wrongAccess(actor, isWanted, region(r));
    }
  }
  return "";
}
