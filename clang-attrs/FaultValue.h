// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Reads the value of LBOX_ON_FAULT.

#ifndef LBOX_CLANG_FAULTVALUE_H
#define LBOX_CLANG_FAULTVALUE_H

#include "clang/AST/Decl.h"

namespace clang {

class ParsedAttr;
class Sema;

namespace lbox {

/// The bytes of the result that \p A gives \p F, in hex. Reports what is wrong.
Optional<std::string> parseFaultValue(Sema &S, const FunctionDecl &F,
                                      const ParsedAttr &A);

} // namespace lbox
} // namespace clang

#endif
