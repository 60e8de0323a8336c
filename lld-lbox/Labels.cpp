// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// No compartment may dominate another. Two labels with the same number of bits
// set never do, and there are most such labels when half the bits are set. They
// are handed out in increasing order, to the compartments in order of name.

#include "lld-lbox/Labels.h"
#include "SymbolTable.h"
#include "abi/platform.h"
#include "lld-lbox/Compartments.h"
#include "llvm-lbox/Names.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

/// For a caller that is not in the program. No hart can hold it.
static constexpr unsigned absentLabel = LBOX_LABEL_MASK + 1;

static SmallVector<unsigned, 0> isolatedLabels() {
  SmallVector<unsigned, 0> labels;
  for (unsigned label = 0; label <= LBOX_LABEL_MASK; ++label)
    if (countPopulation(label) == LBOX_LABEL_BITS / 2)
      labels.push_back(label);
  return labels;
}

bool box::checkCompartmentCount() {
  size_t count = linkedCompartments().size(), limit = isolatedLabels().size();
  if (count > limit)
    error("the program has " + Twine(count) + " compartments, and " +
          Twine(LBOX_LABEL_BITS) + "-bit labels keep at most " + Twine(limit) +
          " apart; merge some");
  return count <= limit;
}

void box::assignLabels() {
  for (auto [c, label] : zip(linkedCompartments(), isolatedLabels()))
    c->label = label;

  for (Symbol *sym : symtab->symbols()) {
    Optional<StringRef> name = lbox::parseLabelSymbol(sym->getName());
    if (!name || !sym->isUndefined())
      continue;
    const Compartment &c = getCompartment(*name);
    sym->resolve(Defined{nullptr, StringRef(), ELF::STB_GLOBAL, ELF::STV_HIDDEN,
                         ELF::STT_NOTYPE, c.isLinked ? c.label : absentLabel,
                         /*size=*/0, /*section=*/nullptr});
  }
}
