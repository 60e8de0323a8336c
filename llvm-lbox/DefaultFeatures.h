// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Says which target triple is the LatticeBox platform, and gives it xlbox.

#ifndef LBOX_LLVM_DEFAULTFEATURES_H
#define LBOX_LLVM_DEFAULTFEATURES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Triple.h"
#include <string>

namespace llvm {
namespace lbox {

/// Is \p TT the triple that the sysroot is built for, whatever its vendor?
bool isPlatformTriple(const Triple &TT);

/// Returns the feature string \p FS, preceded by what \p TT implies.
///
/// The backend does this rather than the driver, so that the IR names no
/// feature that stock LLVM lacks, and so that module-level assembly has it too.
std::string withDefaultFeatures(const Triple &TT, StringRef FS);

} // namespace lbox
} // namespace llvm

#endif
