// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// What the LatticeBox attributes leave on a declaration, and what all the
// declarations of one function or variable say together.

#ifndef LBOX_CLANG_MARKS_H
#define LBOX_CLANG_MARKS_H

#include "clang/AST/Decl.h"

namespace clang {
namespace lbox {

enum class MarkKind {
  Compartment,
  Entry,
  /// Is stored as a Compartment, with the name of its region.
  Shared,
  Callers,
  Callback,
  OnFault,
  Contract,
  /// Adds to a contract, or describes a pointer that comes back.
  Detail
};

struct Mark {
  MarkKind Kind;
  /// Names of compartments, an encoded contract, a fault value in hex, or the
  /// name and arguments of a detail.
  SmallVector<StringRef, 2> Arguments;
  SourceLocation Location;
};

void addMark(Decl &D, MarkKind Kind, ArrayRef<std::string> Arguments,
             SourceRange Range);

/// Clang drops an attribute that comes after a definition. These are the places
/// of the marks that it has dropped from this file.
SmallVector<SourceLocation, 0> takeDroppedMarks();

/// The marks of one declaration, and of all declarations of the same thing.
SmallVector<Mark, 0> marksOn(const Decl &D);
SmallVector<Mark, 0> allMarks(const Decl &D);

/// Beside the LBOX_COPY_* flags: each element points to a string.
constexpr unsigned OfStrings = 1U << 31;

/// What is copied through a pointer. Parameters are given by their index.
struct Contract {
  /// LBOX_COPY_* flags. With none, the pointer crosses as a handle.
  unsigned Copy = 0;
  uint64_t Constant = 1;
  SmallVector<unsigned, 2> Factors;
  Optional<unsigned> Pointee;

  bool isSingle() const { return Constant == 1 && Factors.empty() && !Pointee; }

  std::vector<std::string> encode() const;
  static Contract decode(const Mark &M);
};

/// The contracts that the declarations of \p F write on one parameter.
SmallVector<Mark, 0> contractMarks(const FunctionDecl &F, unsigned Param);
/// The details that one declaration writes on a parameter or its result.
struct WrittenDetails {
  const FunctionDecl *Declaration;
  SmallVector<Mark, 0> Marks;
};
/// Those of each declaration of \p F that has some. None stands for the result.
SmallVector<WrittenDetails, 0> detailMarks(const FunctionDecl &F,
                                           Optional<unsigned> Param);

/// The contract in force: a count behind a pointer implies one for that
/// pointer, and so does a pointer that is returned through it.
Optional<Contract> contractOf(const FunctionDecl &F, unsigned Param);

/// The compartment that \p D is marked with, or that of the function that it is
/// local to. Empty if there is none.
StringRef ownerOf(const Decl &D);

/// The marks of one kind on all declarations of \p D.
SmallVector<Mark, 0> allMarks(const Decl &D, MarkKind Kind);

bool isEntry(const FunctionDecl &F);
/// Sorted, and without the root or the owner.
std::vector<std::string> callersOf(const FunctionDecl &F);

bool onlyRootCalls(const FunctionDecl &F);

/// Visits every function and variable in \p Context that is not a template.
void forEachDeclaration(const DeclContext &Context,
                        llvm::function_ref<void(const DeclaratorDecl &)> Visit);

} // namespace lbox
} // namespace clang

#endif
