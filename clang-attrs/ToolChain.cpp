// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The driver's toolchain for riscv64 Linux with musl: search paths and the
// choice of libraries.

#include "clang-attrs/ToolChain.h"
#include "clang-attrs/Linker.h"
#include "llvm-lbox/DefaultFeatures.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/Options.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;
using toolchains::LatticeBox;

/// A plain -flattice-box, as in CFLAGS, does not undo the name that CC gave.
static const Arg *findLatticeBoxFlag(const ArgList &Args) {
  const Arg *Flag = nullptr;
  for (const Arg *A :
       Args.filtered(options::OPT_flattice_box, options::OPT_flattice_box_EQ,
                     options::OPT_fno_lattice_box)) {
    A->claim();
    if (A->getOption().matches(options::OPT_fno_lattice_box))
      Flag = nullptr;
    else if (!Flag || A->getNumValues())
      Flag = A;
  }
  return Flag;
}

LatticeBox::LatticeBox(const Driver &D, const llvm::Triple &Triple,
                       const ArgList &Args)
    : Linux(D, Triple, Args) {
  // Linux has filled these in from the host and from any cross GCC.
  getProgramPaths().assign({D.Dir});
  getFilePaths().assign({computeSysRoot() + "/lib"});
  getLibraryPaths().clear();

  // Another assembler would write no manifest, and so put the file in the root.
  const Arg *Flag = findLatticeBoxFlag(Args);
  if (Flag && !useIntegratedAs())
    D.Diag(diag::err_drv_argument_not_allowed_with)
        << Flag->getAsString(Args) << "-fno-integrated-as";
}

bool LatticeBox::handles(const llvm::Triple &Triple) {
  return llvm::lbox::isPlatformTriple(Triple);
}

std::string LatticeBox::computeSysRoot() const {
  const Driver &D = getDriver();
  if (!D.SysRoot.empty())
    return D.SysRoot;
  // With -no-canonical-prefixes, Dir may be "." or empty.
  SmallString<128> Path(D.Dir);
  llvm::sys::path::append(Path, "..", "sysroot");
  return std::string(Path);
}

std::string LatticeBox::getSysRootLibrary(const Twine &Name) const {
  return (computeSysRoot() + "/lib/" + Name).str();
}

std::string LatticeBox::getCompilerRT(const ArgList &Args, StringRef Component,
                                      FileType Type) const {
  return getSysRootLibrary(
      buildCompilerRTBasename(Args, Component, Type, /*AddArch=*/false));
}

void LatticeBox::AddClangSystemIncludeArgs(const ArgList &Args,
                                           ArgStringList &CC1Args) const {
  if (Args.hasArg(options::OPT_nostdinc))
    return;
  // musl's stddef.h and its kin take precedence over the compiler's.
  if (!Args.hasArg(options::OPT_nostdlibinc))
    addExternCSystemInclude(Args, CC1Args, computeSysRoot() + "/include");
  if (!Args.hasArg(options::OPT_nobuiltininc))
    addSystemInclude(Args, CC1Args, getDriver().ResourceDir + "/include");
}

void LatticeBox::AddClangCXXStdlibIncludeArgs(const ArgList &Args,
                                              ArgStringList &CC1Args) const {
  if (Args.hasArg(options::OPT_nostdinc, options::OPT_nostdlibinc,
                  options::OPT_nostdincxx))
    return;
  if (GetCXXStdlibType(Args) == CST_Libcxx)
    addSystemInclude(Args, CC1Args, computeSysRoot() + "/include/c++/v1");
}

void LatticeBox::AddCXXStdlibLibArgs(const ArgList &Args,
                                     ArgStringList &CmdArgs) const {
  Linux::AddCXXStdlibLibArgs(Args, CmdArgs);
  CmdArgs.push_back("-lc++abi");
}

/// The sysroot has one library of each kind; \p Option may ask only for that.
static void requireLibrary(const ToolChain &TC, const ArgList &Args,
                           OptSpecifier Option, StringRef Name) {
  const Arg *A = Args.getLastArg(Option);
  if (A && A->getValue() != Name && A->getValue() != StringRef("platform"))
    TC.getDriver().Diag(diag::err_drv_unsupported_opt_for_target)
        << A->getAsString(Args) << TC.getTripleString();
}

ToolChain::RuntimeLibType
LatticeBox::GetRuntimeLibType(const ArgList &Args) const {
  requireLibrary(*this, Args, options::OPT_rtlib_EQ, "compiler-rt");
  return RLT_CompilerRT;
}

ToolChain::UnwindLibType
LatticeBox::GetUnwindLibType(const ArgList &Args) const {
  if (Args.getLastArgValue(options::OPT_unwindlib_EQ) == "none")
    return UNW_None;
  requireLibrary(*this, Args, options::OPT_unwindlib_EQ, "libunwind");
  return UNW_CompilerRT;
}

ToolChain::CXXStdlibType
LatticeBox::GetCXXStdlibType(const ArgList &Args) const {
  requireLibrary(*this, Args, options::OPT_stdlib_EQ, "libc++");
  return CST_Libcxx;
}

void LatticeBox::printVerboseInfo(raw_ostream &OS) const {
  OS << "Sysroot: " << computeSysRoot() << '\n';
}

void toolchains::forwardLatticeBoxFlags(const ArgList &Args,
                                        ArgStringList &CmdArgs) {
  if (const Arg *Flag = findLatticeBoxFlag(Args))
    Flag->render(Args, CmdArgs);
  Args.AddLastArg(CmdArgs, options::OPT_flattice_box_part_EQ);
}

Tool *LatticeBox::buildLinker() const { return new tools::lbox::Linker(*this); }
