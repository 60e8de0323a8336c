// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The driver's link job: one static program, linked by our ld.lld.

#ifndef LBOX_CLANG_LINKER_H
#define LBOX_CLANG_LINKER_H

#include "clang-attrs/ToolChain.h"
#include "clang/Driver/Tool.h"

namespace clang {
namespace driver {
namespace tools {
namespace lbox {

class LLVM_LIBRARY_VISIBILITY Linker final : public Tool {
public:
  explicit Linker(const toolchains::LatticeBox &TC)
      : Tool("lbox::Linker", "linker", TC), TC(TC) {}

  bool hasIntegratedCPP() const override { return false; }
  bool isLinkJob() const override { return true; }

  void ConstructJob(Compilation &C, const JobAction &JA,
                    const InputInfo &Output, const InputInfoList &Inputs,
                    const llvm::opt::ArgList &Args,
                    const char *LinkingOutput) const override;

private:
  const toolchains::LatticeBox &TC;
};

} // namespace lbox
} // namespace tools
} // namespace driver
} // namespace clang

#endif
