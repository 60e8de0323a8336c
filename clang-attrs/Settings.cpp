// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Reads the LatticeBox flags of cc1 and cc1as.

#include "clang-attrs/Settings.h"
#include "clang-attrs/Hooks.h"
#include "llvm-lbox/DefaultFeatures.h"
#include "llvm-lbox/Names.h"
#include "clang/Driver/Options.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Host.h"

using namespace clang;
using namespace clang::driver::options;

static lbox::Settings Current;
static bool HasPrecompiledHeader;

const lbox::Settings &lbox::settings() { return Current; }

bool lbox::isEnabled() { return !Current.Home.empty(); }

void lbox::beginFile(const llvm::opt::ArgList &Args, DiagnosticsEngine &Diags) {
  Current = {};
  HasPrecompiledHeader = Args.hasArg(OPT_emit_pch, OPT_include_pch);
  const llvm::opt::Arg *Flag =
      Args.getLastArg(OPT_flattice_box, OPT_flattice_box_EQ);
  Current.Part = Args.getLastArgValue(OPT_flattice_box_part_EQ).str();
  if (!Flag) {
    if (Args.hasArg(OPT_flattice_box_part_EQ))
      report(Diags, {}, "-flattice-box-part needs -flattice-box");
    return;
  }

  Current.WholeFile = Flag->getOption().matches(OPT_flattice_box_EQ);
  Current.Home = Current.WholeFile ? Flag->getValue() : llvm::lbox::Root.data();
  if (llvm::Error Problem = llvm::lbox::checkCompartmentName(Current.Home))
    report(Diags, {}, "%0") << toString(std::move(Problem));

  std::string Triple =
      Args.getLastArgValue(OPT_triple, llvm::sys::getDefaultTargetTriple())
          .str();
  if (!llvm::lbox::isPlatformTriple(llvm::Triple(Triple)))
    report(
        Diags, {},
        "-flattice-box needs the target riscv64-unknown-linux-musl, not '%0'")
        << Triple;
  if (Args.hasArg(OPT_no_opaque_pointers))
    report(Diags, {}, "-flattice-box needs opaque pointers");
}

void lbox::defineMacros(PreprocessorOptions &Options) {
  // A header that was precompiled without the flag has lost its marks. Clang
  // refuses it only if the macro was undefined in so many words.
  if (isEnabled())
    Options.addMacroDef("__LATTICE_BOX__");
  else if (HasPrecompiledHeader)
    Options.addMacroUndef("__LATTICE_BOX__");
}
