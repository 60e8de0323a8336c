// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The driver's link job: one static program, linked by our ld.lld.

#include "clang-attrs/Linker.h"
#include "ToolChains/Arch/RISCV.h"
#include "ToolChains/CommonArgs.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/Options.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm::opt;
using toolchains::LatticeBox;

/// Programs are static and have a fixed address; the sysroot allows no other.
static void rejectDynamicLinking(const LatticeBox &TC, const ArgList &Args) {
  const Arg *A = Args.getLastArg(options::OPT_shared, options::OPT_static_pie);
  if (!A) {
    A = Args.getLastArg(options::OPT_pie, options::OPT_no_pie,
                        options::OPT_nopie);
    if (!A || !A->getOption().matches(options::OPT_pie))
      return;
  }
  TC.getDriver().Diag(diag::err_drv_unsupported_opt_for_target)
      << A->getAsString(Args) << TC.getTripleString();
}

/// Accepts in silence the flags that are meant for compiling, or that ask for
/// what happens anyway.
static void claimHarmlessArgs(const ArgList &Args) {
  for (options::ID Option :
       {options::OPT_emit_llvm, options::OPT_g_Group, options::OPT_pthread,
        options::OPT_pthreads, options::OPT_rdynamic, options::OPT_static,
        options::OPT_static_libgcc, options::OPT_static_libstdcxx,
        options::OPT_stdlib_EQ, options::OPT_w})
    Args.ClaimAllArgs(Option);
}

/// LTO takes the target from each function, and a part of a mixed file may have
/// none. Any input may be bitcode, with or without -flto.
static void addTargetForLTO(const LatticeBox &TC, const ArgList &Args,
                            ArgStringList &CmdArgs) {
  std::vector<StringRef> Features;
  tools::riscv::getRISCVTargetFeatures(TC.getDriver(), TC.getTriple(), Args,
                                       Features);
  CmdArgs.push_back(Args.MakeArgString(
      "-plugin-opt=-mattr=" +
      llvm::join(tools::unifyTargetFeatures(Features), ",")));
  CmdArgs.push_back(
      Args.MakeArgString("-plugin-opt=-target-abi=" +
                         tools::riscv::getRISCVABI(Args, TC.getTriple())));
}

static void addStartFiles(const LatticeBox &TC, const ArgList &Args,
                          ArgStringList &CmdArgs) {
  CmdArgs.push_back(Args.MakeArgString(TC.getSysRootLibrary("crt1.o")));
  CmdArgs.push_back(Args.MakeArgString(TC.getSysRootLibrary("crti.o")));
  CmdArgs.push_back(
      TC.getCompilerRTArgString(Args, "crtbegin", ToolChain::FT_Object));
}

static void addEndFiles(const LatticeBox &TC, const ArgList &Args,
                        ArgStringList &CmdArgs) {
  CmdArgs.push_back(
      TC.getCompilerRTArgString(Args, "crtend", ToolChain::FT_Object));
  CmdArgs.push_back(Args.MakeArgString(TC.getSysRootLibrary("crtn.o")));
}

/// lld resolves backward references, so the archives need no group.
static void addDefaultLibraries(const LatticeBox &TC, const ArgList &Args,
                                ArgStringList &CmdArgs) {
  if (TC.ShouldLinkCXXStdlib(Args))
    TC.AddCXXStdlibLibArgs(Args, CmdArgs);
  if (TC.GetUnwindLibType(Args) != ToolChain::UNW_None)
    CmdArgs.push_back("-lunwind");
  if (!Args.hasArg(options::OPT_nolibc))
    CmdArgs.push_back("-lc");
  if (TC.GetRuntimeLibType(Args) == ToolChain::RLT_CompilerRT)
    CmdArgs.push_back(TC.getCompilerRTArgString(Args, "builtins"));
}

void tools::lbox::Linker::ConstructJob(Compilation &C, const JobAction &JA,
                                       const InputInfo &Output,
                                       const InputInfoList &Inputs,
                                       const ArgList &Args,
                                       const char *) const {
  const Driver &D = TC.getDriver();
  rejectDynamicLinking(TC, Args);
  claimHarmlessArgs(Args);

  bool Bare = Args.hasArg(options::OPT_nostdlib, options::OPT_r);
  bool StartFiles = !Args.hasArg(options::OPT_nostartfiles) && !Bare;
  bool DefaultLibraries = !Args.hasArg(options::OPT_nodefaultlibs) && !Bare;

  // -X drops the .L symbols that linker relaxation keeps in objects.
  ArgStringList CmdArgs = {"-m", "elf64lriscv", "-static", "--eh-frame-hdr",
                           "-X"};
  CmdArgs.push_back(Args.MakeArgString("--sysroot=" + TC.computeSysRoot()));
  CmdArgs.append({"-o", Output.getFilename()});
  Args.AddAllArgs(CmdArgs, {options::OPT_s, options::OPT_t, options::OPT_u,
                            options::OPT_L});
  TC.AddFilePathLibArgs(Args, CmdArgs);
  if (Args.hasArg(options::OPT_Z_Xlinker__no_demangle))
    CmdArgs.push_back("--no-demangle");
  addLinkerCompressDebugSectionsOption(TC, Args, CmdArgs);
  addTargetForLTO(TC, Args, CmdArgs);
  if (D.isUsingLTO())
    addLTOOptions(TC, Args, CmdArgs, Output, Inputs[0],
                  D.getLTOMode() == LTOK_Thin);

  if (StartFiles)
    addStartFiles(TC, Args, CmdArgs);
  AddLinkerInputs(TC, Inputs, Args, CmdArgs, JA);
  if (DefaultLibraries)
    addDefaultLibraries(TC, Args, CmdArgs);
  if (StartFiles)
    addEndFiles(TC, Args, CmdArgs);
  Args.AddAllArgs(CmdArgs, options::OPT_T_Group);

  C.addCommand(std::make_unique<Command>(
      JA, *this, ResponseFileSupport::AtFileCurCP(),
      Args.MakeArgString(TC.GetLinkerPath()), CmdArgs, Inputs, Output));
}
