// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Puts the program's nesting and sharing to the solver, has the answer checked,
// and explains a failure in the user's words.

#include "lld-lbox/Labels.h"
#include "InputFiles.h"
#include "SymbolTable.h"
#include "abi/gate.h"
#include "lld-lbox/Holder.h"
#include "lld-lbox/Lattice.h"
#include "lld-lbox/PolicyTables.h"
#include "llvm-lbox/Names.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

/// For a caller that is not in the program. No hart can hold it.
static constexpr unsigned absentLabel = LBOX_LABEL_MASK + 1;

bool box::checkCompartmentCount() {
  size_t count = linkedCompartments().size(),
         most = lattice::widestLayer(LBOX_LABEL_BITS);
  if (count > most)
    error("the program has " + Twine(count) + " compartments, and " +
          Twine(LBOX_LABEL_BITS) + "-bit labels keep at most " + Twine(most) +
          " apart; merge some");
  return count <= most;
}

/// By name, each with its place.
static const std::map<std::string, std::string> &childrenOf(StringRef parent) {
  static const policy::Grants none;
  auto it = getPolicy().compartments.find(parent.str());
  return (it == getPolicy().compartments.end() ? none : it->second).children;
}

/// It holds \p name itself only if that is in a cycle.
static const SetVector<StringRef> &descendantsOf(StringRef name) {
  static StringMap<SetVector<StringRef>> known;
  auto [it, isNew] = known.try_emplace(name);
  SetVector<StringRef> &found = it->second;
  for (size_t i = 0; isNew && i <= found.size(); ++i)
    for (const auto &child : childrenOf(i ? found[i - 1] : name))
      found.insert(child.first);
  return found;
}

bool box::hasChildren(const Compartment &c) {
  return !childrenOf(c.name).empty();
}

bool box::reaches(const Compartment &user, const Compartment &owner) {
  if (user.isRoot())
    return true;
  // A region holds only addresses that all its members can use.
  return all_of(lbox::membersOf(user.name), [&](StringRef above) {
    return !getCompartment(above).isLinked ||
           any_of(lbox::membersOf(owner.name), [&](StringRef below) {
             return above == below || descendantsOf(above).contains(below);
           });
  });
}

namespace {

class Labeller {
public:
  void run();

private:
  bool collectDemands();
  std::string describeRegion(unsigned index) const;
  void explain(const lattice::Conflict &conflict) const;

  SmallVector<Compartment *, 0> compartments = linkedCompartments(), regions;
  unsigned bits = LBOX_LABEL_BITS - getPolicy().threadLabelBits;
  lattice::Demands demands;
  /// Of each pair in the nesting.
  std::vector<StringRef> places;
};

} // namespace

bool Labeller::collectDemands() {
  StringMap<unsigned> numbers;
  for (const Compartment *c : compartments)
    numbers[c->name] = demands.compartments++;
  for (const Compartment *c : compartments)
    for (const auto &[child, place] : childrenOf(c->name)) {
      if (descendantsOf(child).contains(c->name)) {
        error(Twine(place) + ": '" + c->name + "' cannot contain '" + child +
              "', which contains it");
        return false;
      }
      demands.nesting.push_back({numbers[c->name], numbers[child]});
      places.push_back(place);
    }

  // A header may name members that this program does not have.
  for (Compartment *region : linkedRegions()) {
    std::vector<unsigned> members;
    for (StringRef name : lbox::membersOf(region->name))
      if (auto it = numbers.find(name); it != numbers.end())
        members.push_back(it->second);
    if (members.empty())
      continue;
    demands.regions.push_back(std::move(members));
    regions.push_back(region);
  }
  return true;
}

std::string Labeller::describeRegion(unsigned index) const {
  const Compartment &region = *regions[index];
  std::string text = describeOwner(region);
  for (const Symbol *sym : symtab->symbols())
    if (sym->isDefined() && &namespaceOf(*sym) == &region)
      return text + " holds '" + lbox::sourceName(sym->getName()) + "', from " +
             toString(sym->file);
  for (const auto &[name, heap] : getPolicy().heaps)
    if (equal(make_first_range(heap.members), lbox::membersOf(region.name)))
      return text + " holds the heap " + policy::quote(name) + ", from " +
             heap.place;
  return text;
}

void Labeller::explain(const lattice::Conflict &conflict) const {
  if (!conflict.refusal.empty())
    return error("cannot choose labels: " + conflict.refusal);
  constexpr size_t maxNames = 12;
  std::string text;
  raw_string_ostream os(text);
  os << (conflict.isProven ? "no " : "the search found no ") << bits
     << "-bit labels" << (conflict.isProven ? "" : " that")
     << " give exactly the access that was asked for; that needs ";
  if (conflict.leastBits != conflict.mostBits)
    os << conflict.leastBits << " to ";
  os << conflict.mostBits << " bits";
  if (unsigned reserved = getPolicy().threadLabelBits)
    os << ", and thread labels take " << reserved << " of the "
       << LBOX_LABEL_BITS;
  os << ". Drop one of these demands, or merge compartments:";

  for (unsigned i : makeArrayRef(conflict.regions).take_front(maxNames))
    os << "\n>>> " << describeRegion(i);
  for (unsigned i : makeArrayRef(conflict.nesting).take_front(maxNames))
    os << "\n>>> '" << compartments[demands.nesting[i].first]->name
       << "' contains '" << compartments[demands.nesting[i].second]->name
       << "', from " << places[i];
  if (conflict.regions.size() > maxNames || conflict.nesting.size() > maxNames)
    os << "\n>>> and more: " << conflict.regions.size() << " regions and "
       << conflict.nesting.size() << " nestings in all";
  os << "\n>>> these " << conflict.compartments.size()
     << " are otherwise kept apart:";
  for (unsigned i : makeArrayRef(conflict.compartments).take_front(maxNames))
    os << " '" << compartments[i]->name << "'";
  error(text + (conflict.compartments.size() > maxNames ? " ..." : ""));
}

void Labeller::run() {
  if (!collectDemands())
    return;
  auto result = lattice::solve(demands, bits);
  if (const auto *conflict = std::get_if<lattice::Conflict>(&result))
    return explain(*conflict);
  const auto &labels = std::get<lattice::Labelling>(result);
  if (std::string flaw = lattice::findFlaw(demands, labels, bits);
      !flaw.empty())
    return error("internal error: the solver's labels are wrong: " + flaw);
  for (auto [c, label] : zip(compartments, labels.compartments))
    c->label = label;
  for (auto [region, label] : zip(regions, labels.regions))
    region->label = label;
}

static Optional<unsigned> valueOf(const Symbol &sym) {
  Optional<StringRef> awaited = lbox::parseTokenSymbol(sym.getName());
  Optional<StringRef> name =
      awaited ? awaited : lbox::parseLabelSymbol(sym.getName());
  if (!name)
    return None;
  Compartment &c = getCompartment(*name);
  bool isWary = awaited && namespaceOf(sym).isRoot() && needsWariness();
  return c.isLinked ? c.label | (isWary ? LBOX_TOKEN_WARY : 0) : absentLabel;
}

void box::assignLabels() {
  Labeller().run();
  for (Symbol *sym : symtab->symbols())
    if (Optional<unsigned> value = sym->isUndefined() ? valueOf(*sym) : None)
      sym->resolve(Defined{nullptr, StringRef(), ELF::STB_GLOBAL,
                           ELF::STV_HIDDEN, ELF::STT_NOTYPE, *value,
                           /*size=*/0, /*section=*/nullptr});
}
