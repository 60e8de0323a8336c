// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The table of compartments, and the table by which a gate translates a
// function pointer.
//
// A function pointer is a different address in each compartment: the function
// itself in its owner, and a stub elsewhere. An entry is in the table if it
// could cross as a pointer: if it has the type of a function pointer that some
// entry passes, or is the root's, which can store its address anywhere.

#include "lld-lbox/Tables.h"
#include "abi/image.h"
#include "lld-lbox/Declarations.h"
#include "lld-lbox/Generated.h"
#include "lld-lbox/Holder.h"
#include "lld-lbox/Labels.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Records.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;
using lbox::Entry;
using lbox::RecordWriter;

namespace {

/// The symbol by which one compartment knows an entry.
struct View {
  const Entry *entry;
  Compartment *holder;
  std::string symbol;
  bool isThunk = false;
};

} // namespace

/// The runtime gives a receiver the first view that it holds, so a thunk, which
/// is what the root's code takes for the address, comes before the function.
static std::vector<View> collectViews() {
  SmallVector<const Entry *, 0> entries = programEntries();
  StringSet<> passed;
  for (const Entry *e : entries)
    e->forEachPointer(
        [&](const lbox::PointerField &p) { passed.insert(p.Function); });

  std::vector<View> views;
  for (const Entry *e : entries) {
    Compartment &owner = getCompartment(e->Owner);
    if (!owner.defines(e->Name) ||
        !(owner.isRoot() || passed.contains(e->Signature)))
      continue;
    if (owner.isRoot() && owner.defines(thunkSymbol(*e)))
      views.push_back({e, &owner, thunkSymbol(*e), /*isThunk=*/true});
    views.push_back({e, &owner, e->Name});
    if (!owner.isRoot())
      views.push_back({e, &root(), stubSymbol(*e)});
    for (const std::string &name : e->Callers)
      if (Compartment &caller = getCompartment(name); caller.isLinked)
        views.push_back({e, &caller, stubSymbol(*e)});
  }
  return views;
}

static std::string serviceStub(const Compartment &c) {
  return stubSymbol(*findEntry(c.name, serviceEntry));
}

void box::requireTableSymbols() {
  for (Compartment *c : linkedCompartments())
    root().require(serviceStub(*c));
  for (const View &view : collectViews())
    view.holder->require(view.symbol);
}

/// A table ends with a row of zeros.
template <typename Row>
static void defineTable(const RecordWriter &w,
                        SmallVectorImpl<Constant *> &words, StringRef name) {
  words.append(sizeof(Row) / sizeof(uint64_t), w.number(0));
  w.array(words, name);
}

void box::generateTables() {
  RecordWriter w(pendingModule(root()));
  SmallVector<Constant *> words;
  for (Compartment *c : linkedCompartments())
    RecordWriter::append<lbox_compartment_row>(
        words, w.string(c->name), w.label(c->name),
        w.address(lbox::qualify(c->name, lbox::SlotsSymbol)),
        w.address(lbox::qualify(c->name, lbox::ResumeSymbol)),
        w.address(serviceStub(*c)), w.number(hasChildren(*c)),
        w.number(c->holdsMain), w.number(c->holdsMain && holderHasHandlers()));
  defineTable<lbox_compartment_row>(w, words, "__lbox_compartments");

  words.clear();
  DenseMap<const Entry *, unsigned> numbers;
  for (const View &view : collectViews())
    RecordWriter::append<lbox_function_row>(
        words, w.address(lbox::qualify(view.holder->name, view.symbol)),
        w.number(numbers.try_emplace(view.entry, numbers.size()).first->second),
        w.number(lbox::hashSignature(view.entry->Signature)),
        w.label(view.holder->name), w.number(view.isThunk));
  defineTable<lbox_function_row>(w, words, "__lbox_functions");
}
