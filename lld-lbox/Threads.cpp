// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Gives a program that has one strand cheaper gates.
//
// The compiler writes gates for threads, and marks the instructions that only
// they need. If the root links nothing that starts a thread or installs a
// signal handler, each marked atomic becomes a plain access and each other
// marked instruction is deleted:
//
//   lui      t2, %hi(__lbox_slots)        lui  t2, %hi(__lbox_slots)
//   add      t2, t2, gp
//   lr.d.aq  ra, (t2)                     ld   ra, 0(t2)
//   beq      ra, t1, 1f                   beq  ra, t1, 1f
//
// It is done to every gate or to none. The cheaper ones leave gp unchecked, and
// the others would then trust it.

#include "lld-lbox/Threads.h"
#include "Config.h"
#include "InputSection.h"
#include "SymbolTable.h"
#include "lld-lbox/Holder.h"
#include "lld/Common/CommonLinkerContext.h"
#include "llvm-lbox/Names.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::support::endian;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

/// lld removes at most 65535 bytes from a section. A mark takes at most 4, and
/// relaxing the calls between them needs room too.
static constexpr size_t maxMarks = 12000;

static SmallVector<Defined *, 0> threadsSymbols;

void box::defineThreadsSymbols() {
  for (Compartment *c : allCompartments()) {
    Symbol *sym = c->find(lbox::ThreadsSymbol);
    if (!sym)
      continue;
    sym->replace(Defined{nullptr, StringRef(), STB_GLOBAL, STV_HIDDEN,
                         STT_NOTYPE,
                         /*value=*/1, /*size=*/0, /*section=*/nullptr});
    threadsSymbols.push_back(cast<Defined>(sym));
  }
}

static bool isMark(const Relocation &rel) {
  return rel.type == R_RISCV_RELAX && rel.sym->getName() == lbox::ThreadsSymbol;
}

/// If the assembler was not relaxing, it has resolved the section's branches,
/// and each gate has one.
static bool canShrink(const InputSectionBase &sec) {
  size_t marks = count_if(sec.relocations, isMark);
  return !marks || (marks <= maxMarks &&
                    any_of(sec.relocations, [](const Relocation &rel) {
                      return rel.type == R_RISCV_BRANCH;
                    }));
}

static bool mayHaveStrands() {
  if (holderHasHandlers())
    return true;
  return any_of(ArrayRef<StringRef>{"__pthread_create", "__sigaction"},
                [](StringRef name) {
                  auto *sym = dyn_cast_or_null<Defined>(root().find(name));
                  return sym && sym->section && sym->section->isLive();
                });
}

/// The plain doubleword access for an atomic one, if \p insn is that.
static Optional<uint32_t> withoutAtomicity(uint32_t insn) {
  constexpr uint32_t opcodeMask = 0x707f, atomic = 0x302f, load = 0x3003,
                     store = 0x3023;
  constexpr uint32_t rd = 0x1f << 7, rs1 = 0x1f << 15, rs2 = 0x1f << 20;
  constexpr uint32_t storeConditional = 3;
  if ((insn & opcodeMask) != atomic)
    return None;
  return insn >> 27 == storeConditional ? store | (insn & (rs1 | rs2))
                                        : load | (insn & (rd | rs1));
}

/// relax() removes as many bytes as the addend of an R_RISCV_NONE says.
static void shrink(InputSectionBase &sec) {
  if (none_of(sec.relocations, isMark))
    return;
  MutableArrayRef<uint8_t> code = sec.rawData.copy(bAlloc());
  sec.rawData = code;

  DenseSet<uint64_t> deleted;
  for (Relocation &rel : make_filter_range(sec.relocations, isMark)) {
    // No gate ends with a marked instruction.
    if (rel.offset + 4 > code.size())
      return error(sec.getLocation(rel.offset) + ": a gate is cut short");
    uint32_t insn = read32le(&code[rel.offset]);
    if (Optional<uint32_t> plain = withoutAtomicity(insn))
      write32le(&code[rel.offset], *plain);
    else if (deleted.insert(rel.offset).second)
      rel = {R_RELAX_HINT, R_RISCV_NONE, rel.offset, (insn & 3) == 3 ? 4 : 2,
             rel.sym};
  }
  erase_if(sec.relocations, [&](const Relocation &rel) {
    return rel.type != R_RISCV_NONE && deleted.contains(rel.offset);
  });
}

static bool canShrinkAll() {
  return config->relax && !mayHaveStrands() &&
         all_of(inputSections,
                [](InputSectionBase *sec) { return canShrink(*sec); });
}

void box::chooseGates() {
  if (!isEnabled())
    return;
  if (canShrinkAll()) {
    for (InputSectionBase *sec : inputSections)
      shrink(*sec);
    for (Defined *sym : threadsSymbols)
      sym->value = 0;
  }
  // relax() would take a mark for leave to shorten whatever call precedes it.
  for (InputSectionBase *sec : inputSections)
    erase_if(sec->relocations, isMark);
}
