// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Reports references that cross between compartments other than by a gate.
//
// Most such references are simply undefined, since a name means only the symbol
// in the user's own namespace. Then the task is to find what was meant and say
// why it is out of reach. A qualified name resolves anywhere, so it is checked.

#include "InputFiles.h"
#include "InputSection.h"
#include "SymbolTable.h"
#include "lld-lbox/Declarations.h"
#include "lld-lbox/Inputs.h"
#include "lld-lbox/Labels.h"
#include "llvm-lbox/Names.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

static std::string describe(StringRef symbol, const Compartment &c) {
  return "'" + lbox::sourceName(symbol) + "' in " + describeOwner(c);
}

static bool mayRefer(const Compartment &user, const Symbol &sym,
                     const SectionBase &target) {
  if (Optional<lbox::GateName> gate = lbox::parseGateSymbol(sym.getName()))
    return gate->Caller == user.name;
  if (!reaches(user, namespaceOf(sym)) || (target.flags & ELF::SHF_TLS))
    return false;
  if (!(target.flags & ELF::SHF_EXECINSTR))
    return true;
  // The root's tables hold stubs, and the entries that the stubs lead to.
  return user.isRoot() && (lbox::parseStubSymbol(sym.getName()) ||
                           sym.getName() == lbox::ResumeSymbol ||
                           findEntry(namespaceOf(sym).name, sym.getName()));
}

/// A compartment could otherwise aim a name of its own at anyone's memory, and
/// have the root jump or write there.
static bool liesInItsSection(const Defined &d) {
  const auto *sec = dyn_cast_or_null<InputSectionBase>(d.section);
  return !d.file || (sec && d.value <= sec->getSize() &&
                     d.size <= sec->getSize() - d.value);
}

void box::checkReference(InputSectionBase &sec, uint64_t offset,
                         const Symbol &sym) {
  const auto *d = dyn_cast<Defined>(&sym);
  if (!isEnabled() || !d || d->isLocal())
    return;
  const Compartment &user = compartmentOf(sec.file), &owner = namespaceOf(sym);
  if (&user == &owner)
    return;
  auto refuse = [&](StringRef problem, StringRef advice = "") {
    error(describe(sym.getName(), owner) + problem + " " + describeOwner(user) +
          advice + "\n>>> defined in " + toString(sym.file) +
          "\n>>> referenced by " + sec.getObjMsg(offset));
  };
  if (!owner.isRoot() && !liesInItsSection(*d))
    refuse(" lies outside its sections, so it cannot be used by");
  else if (d->section && !mayRefer(user, sym, *d->section))
    refuse(" is out of reach of",
           sym.isObject() && !owner.isRoot() && !user.isRoot()
               ? "; name both in its LBOX_SHARED, nest them in a policy, or "
                 "pass its value"
               : "");
}

static bool isFunction(const Symbol &sym) {
  return sym.isFunc() || (sym.isLazy() && !sym.isObject());
}

static std::string remedy(const Symbol &sym, const Compartment &owner,
                          const Compartment &user) {
  std::string ofUser = "(\"" + user.name + "\")",
              ofOwner = "(\"" + owner.name + "\")";
  if (findEntry(owner.name, sym.getName()))
    return "which it does not admit; add LBOX_CALLERS" + ofUser;
  if (sym.getName().startswith("lbox_") && owner.isRoot())
    return "but only the root may call it";
  if (!isFunction(sym))
    return user.isRoot()
               ? "but is not marked; declare it with LBOX_COMPARTMENT" + ofOwner
               : "which cannot reach it; move it there, or pass its value";
  if (owner.isRoot())
    return "but is not an entry; declare it with LBOX_CALLBACK" + ofUser +
           " in a file of the root";
  std::string advice =
      "but is not an entry; declare it with LBOX_ENTRY" + ofOwner;
  if (!user.isRoot())
    return advice + " LBOX_CALLERS" + ofUser + " in a file of the root";
  ArrayRef<std::string> draft = suggestionFor(sym.getName());
  // Its lines have no ">>>", so that they can be pasted.
  return draft.empty()
             ? advice
             : advice + ", after including <lbox.h>:\n    LBOX_ENTRY" +
                   ofOwner + join(draft, "\n    ");
}

/// A definition of \p name in any compartment but \p user, other than a copy of
/// a common archive member.
static Symbol *findElsewhere(StringRef name, const Compartment &user) {
  for (Compartment *c : allCompartments())
    if (Symbol *sym = c->find(name);
        c != &user && isAvailable(sym) && !isCommonMember(sym->file))
      return sym;
  return nullptr;
}

static std::string explainStray(const Symbol &definition,
                                const Compartment &user) {
  const Compartment &owner = namespaceOf(definition);
  return describe(definition.getName(), owner) +
         (isFunction(definition) ? " is called from '" : " is used from '") +
         user.name + "', " + remedy(definition, owner, user) +
         "\n>>> defined in " + toString(definition.file);
}

/// A file took a function for an entry that its owner has not opened to it.
static std::string explainMissingGate(const lbox::GateName &gate) {
  Compartment &owner = getCompartment(gate.Callee.Compartment);
  Symbol *definition = owner.find(gate.Callee.Name);
  if (!isAvailable(definition))
    definition = findElsewhere(gate.Callee.Name, owner);
  if (definition && &namespaceOf(*definition) == &owner)
    return explainStray(*definition, getCompartment(gate.Caller));
  return "undefined entry: " + describe(gate.Callee.Name, owner) +
         (definition ? "\n>>> there is a " +
                           describe(gate.Callee.Name, namespaceOf(*definition))
                     : "");
}

static std::string explain(const Symbol &sym) {
  if (Optional<lbox::GateName> gate = lbox::parseGateSymbol(sym.getName()))
    return explainMissingGate(*gate);

  Compartment &c = namespaceOf(sym);
  Symbol *definition = findElsewhere(sym.getName(), c);
  if (!definition && findEntry(c.name, sym.getName()))
    return "undefined entry: " + describe(sym.getName(), c);
  if (!definition)
    return c.isRoot() ? ""
                      : "undefined symbol in compartment '" + c.name +
                            "': " + toString(sym);
  if (!findEntry(c.name, sym.getName()) &&
      !is_contained(ownersOfVariable(sym.getName()), &c))
    return explainStray(*definition, c);
  return "'" + lbox::sourceName(sym.getName()) +
         "' is declared in compartment '" + c.name + "' but defined in '" +
         namespaceOf(*definition).name +
         "'; include the declaration where it is defined, or compile that file "
         "with -flattice-box=" +
         c.name + "\n>>> defined in " + toString(definition->file);
}

static DenseMap<const Symbol *, std::string> explanations;

void box::prepareExplanations() {
  for (const Symbol *sym : symtab->symbols())
    if (isEnabled() && sym->isUndefined() && sym->isUsedInRegularObj &&
        !sym->isWeak())
      explanations[sym] = explain(*sym);
}

std::string box::explainUndefined(const Symbol &sym) {
  return explanations.lookup(&sym);
}
