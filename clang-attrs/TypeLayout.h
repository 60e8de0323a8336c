// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Finds the data bits and the pointers in a C type.

#ifndef LBOX_CLANG_TYPELAYOUT_H
#define LBOX_CLANG_TYPELAYOUT_H

#include "llvm-lbox/Descriptor.h"
#include "clang/AST/Type.h"
#include "llvm/Support/Error.h"

namespace clang {
namespace lbox {

struct TypeLayout {
  uint64_t Align;
  /// For each byte, the bits that hold data.
  std::vector<uint8_t> Bits;
  std::vector<llvm::lbox::PointerField> Pointers;

  llvm::lbox::Layout toDescriptor() const;
};

/// The layout of \p T, or why it cannot cross a gate, with the remedy. void
/// counts as a byte. \p AsBytes asks only for its size and alignment.
llvm::Expected<TypeLayout> layOut(QualType T, const ASTContext &Context,
                                  bool AsBytes = false);

/// These spell a type in the same way in C and in C++.
std::string spellType(QualType T);
std::string spellSignature(QualType Function, const ASTContext &Context);

} // namespace lbox
} // namespace clang

#endif
