// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Splits a module so that each part belongs to one compartment.
//
// This happens before optimisation. No pass then needs to know of compartments:
// none can move code or data between modules, and between parts there are only
// gates.

#ifndef LBOX_LLVM_SPLITTER_H
#define LBOX_LLVM_SPLITTER_H

#include "llvm-lbox/Manifest.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/IR/Module.h"
#include <map>

namespace llvm {
namespace lbox {

/// A use of what belongs to another compartment, other than through an entry
/// that admits the user.
struct StrayUse {
  const GlobalValue *User;
  StringRef UserCompartment;
  const GlobalValue *Used;
  StringRef UsedCompartment;
  /// Set if Used is an entry, but not for this caller.
  const Entry *Refusing;
};

struct Part {
  std::string Compartment;
  std::unique_ptr<Module> Code;
};

/// Gives a module the manifest \p M.
void embedManifest(Module &Into, Manifest M);

class Splitter {
public:
  /// A global belongs to the compartment in its OwnerAttribute. One with none
  /// is copied into each part that uses it if it is constant, local or inline,
  /// and otherwise belongs to the owner of \p Marked.
  Splitter(Module &M, Manifest Marked);

  ArrayRef<StrayUse> getStrayUses() const { return Strays; }

  /// What is defined in the part that stays in the module.
  ArrayRef<GlobalValue *> getHomeDefinitions() {
    return Members[Marked.Owner].getArrayRef();
  }

  /// Adds gates and manifests, and returns the parts that leave the module.
  /// There must be no stray use.
  std::vector<Part> split();

private:
  /// An element of llvm.global_ctors, llvm.used or one of their kin.
  struct Listed {
    std::string List;
    GlobalValue *Global;
    int Priority = 0;
    /// A constructor for an inline variable goes where that does.
    GlobalValue *Key = nullptr;
    /// The function that called this initialiser in turn with others.
    std::string Sequence = "";
  };

  StringRef ownerOf(const GlobalValue &G) const;
  const Entry *findEntry(const GlobalValue &G) const;
  void takeLists();
  void collect(StringRef Compartment, SetVector<GlobalValue *> &Kept);
  bool mayReach(StringRef Compartment, const GlobalValue &G) const;
  void promoteLocals();
  void finish(Module &Code, StringRef Compartment,
              function_ref<GlobalValue *(GlobalValue *)> InPart);
  void restoreLists(Module &Code, const SetVector<GlobalValue *> &Originals,
                    function_ref<GlobalValue *(GlobalValue *)> InPart) const;
  void routeThroughGates(Module &Code, StringRef Compartment);

  Module &M;
  Manifest Marked;
  StringMap<Entry *> Entries;
  std::vector<Listed> Lists;
  DenseMap<const Comdat *, TinyPtrVector<GlobalValue *>> Groups;
  /// The definitions that each part keeps.
  std::map<std::string, SetVector<GlobalValue *>> Members;
  /// What one part defines and another names.
  SetVector<GlobalValue *> Crossed;
  std::vector<Variable> CrossedVariables;
  std::vector<StrayUse> Strays;
};

} // namespace lbox
} // namespace llvm

#endif
