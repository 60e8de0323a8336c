// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes a file's output. Each part of a mixed file is compiled by itself, with
// the file's own options, and travels as a section of the one output.

#include "clang-attrs/Parts.h"
#include "clang-attrs/Hooks.h"
#include "clang-attrs/Settings.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang;
using namespace clang::lbox;
using llvm::lbox::Part;

/// Empty until the file's module is split, which never happens to IR input.
static Optional<std::vector<Part>> Pending;

void lbox::setParts(std::vector<Part> Parts) { Pending = std::move(Parts); }

static SmallString<0> compileToMemory(llvm::Module &Code, BackendAction Action,
                                      Backend Compile) {
  SmallString<0> Output;
  Compile(&Code, Action, std::make_unique<llvm::raw_svector_ostream>(Output));
  return Output;
}

/// CloneModule would leave a table of labels pointing into the original.
static std::unique_ptr<llvm::Module> copyOf(const llvm::Module &Code) {
  SmallString<0> Bitcode;
  llvm::raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(Code, OS, /*ShouldPreserveUseListOrder=*/true);
  return cantFail(parseBitcodeFile(
      llvm::MemoryBufferRef(Bitcode, Code.getName()), Code.getContext()));
}

/// Assembly holds a part as bytes. This shows the reader what they are.
static void printAsComment(const Part &P, raw_ostream &OS, Backend Compile) {
  OS << "# The part in compartment '" << P.Compartment << "':\n";
  SmallString<0> Text =
      compileToMemory(*copyOf(*P.Code), Backend_EmitAssembly, Compile);
  for (StringRef Line : llvm::split(Text, '\n'))
    OS << "#:" << Line << '\n';
}

void lbox::emitParts(llvm::Module &M, BackendAction Action,
                     std::unique_ptr<raw_pwrite_stream> Output,
                     DiagnosticsEngine &Diags, Backend Compile) {
  const Settings &Flags = settings();
  if (!Pending)
    llvm::lbox::embedManifest(M, {Flags.Home, {}, {}});
  std::vector<Part> Parts = Pending ? std::move(*Pending) : std::vector<Part>();
  Pending.reset();

  if (!Flags.Part.empty()) {
    auto Wanted = llvm::find_if(
        Parts, [&](const Part &P) { return P.Compartment == Flags.Part; });
    if (Wanted != Parts.end())
      Compile(Wanted->Code.get(), Action, std::move(Output));
    else if (Flags.Part == Flags.Home)
      Compile(&M, Action, std::move(Output));
    else
      report(Diags, {}, "this file defines nothing in compartment '%0'")
          << Flags.Part;
    return;
  }

  bool IsBitcode = Action == Backend_EmitBC || Action == Backend_EmitLL;
  for (const Part &P : Parts) {
    if (Action == Backend_EmitAssembly)
      printAsComment(P, *Output, Compile);
    SmallString<0> Object = compileToMemory(
        *P.Code, IsBitcode ? Backend_EmitBC : Backend_EmitObj, Compile);
    // The hash keeps a relocatable link from joining two parts' sections.
    embedBufferInModule(M, llvm::MemoryBufferRef(Object, ""),
                        (llvm::lbox::PartSectionPrefix + P.Compartment + "." +
                         llvm::utohexstr(llvm::xxHash64(Object)))
                            .str());
  }
  Compile(&M, Action, std::move(Output));
}

void lbox::emitManifest(llvm::MCStreamer &Out) {
  if (!isEnabled())
    return;
  Out.pushSection();
  Out.switchSection(Out.getContext().getELFSection(llvm::lbox::ManifestSection,
                                                   llvm::ELF::SHT_PROGBITS,
                                                   llvm::ELF::SHF_EXCLUDE));
  Out.emitBytes(llvm::lbox::writeManifest({settings().Home, {}, {}}));
  Out.popSection();
}
