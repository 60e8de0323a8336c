// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Every function of ours that a patched front-end file calls. Without
// -flattice-box each does nothing.

#ifndef LBOX_CLANG_HOOKS_H
#define LBOX_CLANG_HOOKS_H

#include "clang/Basic/AttributeCommonInfo.h"
#include "clang/CodeGen/BackendUtil.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class MCStreamer;
namespace opt {
class ArgList;
} // namespace opt
} // namespace llvm

namespace clang {

class PreprocessorOptions;
class VarDecl;
namespace CodeGen {
class CodeGenModule;
} // namespace CodeGen

namespace lbox {

/// Reads the flags of one run of cc1 or cc1as.
void beginFile(const llvm::opt::ArgList &Args, DiagnosticsEngine &Diags);
void defineMacros(PreprocessorOptions &Options);

bool hasAttribute(AttributeCommonInfo::Syntax Syntax, StringRef Scope,
                  StringRef Name);
/// A contract may name a later parameter, so it is parsed after them all.
bool isContract(StringRef Name);
bool isEnabled();

/// \p Initializer runs in the compartment of \p Variable.
void markInitializer(llvm::Function &Initializer, const VarDecl &Variable);
/// Describes the entries of a finished module, and splits it.
void splitModule(CodeGen::CodeGenModule &CGM);

using Backend = llvm::function_ref<void(llvm::Module *, BackendAction,
                                        std::unique_ptr<raw_pwrite_stream>)>;
/// Compiles \p M, and the parts that left it, into one output.
void emitParts(llvm::Module &M, BackendAction Action,
               std::unique_ptr<raw_pwrite_stream> Output,
               DiagnosticsEngine &Diags, Backend Compile);

/// Gives an assembly file its manifest.
void emitManifest(llvm::MCStreamer &Out);

} // namespace lbox
} // namespace clang

#endif
