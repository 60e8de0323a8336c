// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Carries the parts of a mixed file from code generation to the backend.

#ifndef LBOX_CLANG_PARTS_H
#define LBOX_CLANG_PARTS_H

#include "llvm-lbox/Splitter.h"

namespace clang {
namespace lbox {

/// Says that the file's module has been split, and what left it.
void setParts(std::vector<llvm::lbox::Part> Parts);

} // namespace lbox
} // namespace clang

#endif
