// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Drafts the declaration that makes a function an entry. A pointer gets a
// contract only if its type, or a length beside it, leaves little doubt. Any
// other gets LBOX_UNDECIDED, which does not compile.

#ifndef LBOX_CLANG_DRAFT_H
#define LBOX_CLANG_DRAFT_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
namespace lbox {

class Drafter {
public:
  /// With \p NamesObjects, each type of object is decided once,
  /// by a macro.
  Drafter(const ASTContext &Context, bool NamesObjects);

  /// Is \p F one that some other file must define, and that is not yet marked?
  static bool canDraft(const FunctionDecl &F);

  /// What follows LBOX_ENTRY, or why \p F cannot be an entry.
  llvm::Expected<std::string> draft(const FunctionDecl &F);

  /// The definitions of the macros that the drafts use.
  std::string defineObjects() const;

private:
  std::string markParameter(const FunctionDecl &F, unsigned Index);
  std::string markObject(QualType Pointer);
  std::string markResult(const FunctionDecl &F);
  bool isLibrarys(QualType Pointer) const;

  const ASTContext &Context;
  bool NamesObjects;
  /// The types of object to which some function returns a pointer.
  llvm::DenseSet<const NamedDecl *> Allocated;
  /// By the name of the macro.
  llvm::MapVector<std::string, std::string, llvm::StringMap<unsigned>> Objects;
};

} // namespace lbox
} // namespace clang

#endif
