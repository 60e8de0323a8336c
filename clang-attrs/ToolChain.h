// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The driver's toolchain for riscv64 Linux with musl: static programs, built
// from the sysroot beside the compiler and from nothing of the host's.

#ifndef LBOX_CLANG_TOOLCHAIN_H
#define LBOX_CLANG_TOOLCHAIN_H

#include "ToolChains/Linux.h"

namespace clang {
namespace driver {
namespace toolchains {

/// Derives from Linux to keep its code generation defaults, and replaces every
/// search path.
class LLVM_LIBRARY_VISIBILITY LatticeBox final : public Linux {
public:
  LatticeBox(const Driver &D, const llvm::Triple &Triple,
             const llvm::opt::ArgList &Args);

  static bool handles(const llvm::Triple &Triple);

  std::string computeSysRoot() const override;
  /// The path of the file \p Name among the sysroot's libraries.
  std::string getSysRootLibrary(const Twine &Name) const;
  std::string getCompilerRT(const llvm::opt::ArgList &Args, StringRef Component,
                            FileType Type = FT_Static) const override;

  void
  AddClangSystemIncludeArgs(const llvm::opt::ArgList &Args,
                            llvm::opt::ArgStringList &CC1Args) const override;
  void AddClangCXXStdlibIncludeArgs(
      const llvm::opt::ArgList &Args,
      llvm::opt::ArgStringList &CC1Args) const override;
  void AddCXXStdlibLibArgs(const llvm::opt::ArgList &Args,
                           llvm::opt::ArgStringList &CmdArgs) const override;

  RuntimeLibType GetRuntimeLibType(const llvm::opt::ArgList &) const override;
  UnwindLibType GetUnwindLibType(const llvm::opt::ArgList &) const override;
  CXXStdlibType GetCXXStdlibType(const llvm::opt::ArgList &) const override;

  bool isPIEDefault(const llvm::opt::ArgList &) const override { return false; }
  const char *getDefaultLinker() const override { return "ld.lld"; }
  void printVerboseInfo(raw_ostream &OS) const override;

protected:
  Tool *buildLinker() const override;
};

/// Passes the LatticeBox flags on to cc1 or cc1as.
void forwardLatticeBoxFlags(const llvm::opt::ArgList &Args,
                            llvm::opt::ArgStringList &CmdArgs);

} // namespace toolchains
} // namespace driver
} // namespace clang

#endif
