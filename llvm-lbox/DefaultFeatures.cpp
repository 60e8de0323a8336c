// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Says which target triple is the LatticeBox platform, and gives it xlbox.

#include "llvm-lbox/DefaultFeatures.h"

using namespace llvm;

bool lbox::isPlatformTriple(const Triple &TT) {
  return TT.getArch() == Triple::riscv64 && TT.isOSLinux() && TT.isMusl();
}

std::string lbox::withDefaultFeatures(const Triple &TT, StringRef FS) {
  if (!isPlatformTriple(TT))
    return FS.str();
  // The last mention wins, so -xlbox still turns it off.
  return FS.empty() ? "+xlbox" : "+xlbox," + FS.str();
}
