// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Compiles generated IR as clang -O2 would, and loads it like any other object.

#include "lld-lbox/Generated.h"
#include "Config.h"
#include "lld-lbox/Inputs.h"
#include "lld/Common/CommonLinkerContext.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Host.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

static MapVector<Compartment *, Module *> pending;

static TargetMachine &targetMachine() {
  static TargetMachine *machine = [] {
    std::string triple = sys::getDefaultTargetTriple(), problem;
    TargetOptions options;
    options.FunctionSections = options.DataSections = true;
    options.MCOptions.ABIName = "lp64d";
    return TargetRegistry::lookupTarget(triple, problem)
        ->createTargetMachine(triple, "", "+m,+a,+f,+d,+c,+relax", options,
                              Reloc::Static, None, CodeGenOpt::Default);
  }();
  return *machine;
}

Module &box::pendingModule(Compartment &c) {
  static LLVMContext &context = *new LLVMContext;
  Module *&m = pending[&c];
  if (!m) {
    m = new Module("<gates of " + c.name + ">", context);
    m->setTargetTriple(targetMachine().getTargetTriple().str());
    m->setDataLayout(targetMachine().createDataLayout());
  }
  return *m;
}

/// Generated code is straight-line, so these two passes are all that it needs.
static void simplify(Module &m) {
  FunctionAnalysisManager analyses;
  LoopAnalysisManager loops;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&targetMachine());
  builder.registerFunctionAnalyses(analyses);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, analyses, components, modules);

  FunctionPassManager passes;
  passes.addPass(InstCombinePass());
  passes.addPass(EarlyCSEPass());
  for (Function &f : m)
    if (!f.isDeclaration())
      passes.run(f, analyses);
  analyses.clear();
}

static MemoryBufferRef compile(Module &m) {
  simplify(m);
  SmallVector<char, 0> bytes;
  raw_svector_ostream out(bytes);
  legacy::PassManager passes;
  targetMachine().addPassesToEmitFile(passes, out, nullptr, CGFT_ObjectFile);
  passes.run(m);
  ctx->memoryBuffers.push_back(std::make_unique<SmallVectorMemoryBuffer>(
      std::move(bytes), m.getName(), /*RequiresNullTerminator=*/false));
  return *ctx->memoryBuffers.back();
}

bool box::loadPendingModules() {
  auto modules = pending.takeVector();
  for (auto [c, m] : modules)
    load(*c, compile(*std::unique_ptr<Module>(m)));
  return !modules.empty();
}
