//===- Initramfs.h - The guest's first file system --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LBOX_TOOLS_LBOX_RUN_INITRAMFS_H
#define LBOX_TOOLS_LBOX_RUN_INITRAMFS_H

#include "llvm/Support/Error.h"

namespace lbox {

/// Packs the program at InitPath and its job into an archive for Linux.
llvm::Expected<std::string> packInitramfs(llvm::StringRef InitPath,
                                          llvm::StringRef Job);

} // namespace lbox

#endif
