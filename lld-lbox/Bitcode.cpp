// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Runs one LTO for each compartment, so that nothing is inlined, merged or
// folded across a gate. lld itself then runs the root's.

#include "Config.h"
#include "InputFiles.h"
#include "LTO.h"
#include "Symbols.h"
#include "lld-lbox/Compartments.h"
#include "lld/Common/Memory.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

static void compile(Compartment &c, ArrayRef<BitcodeFile *> files) {
  // The compiler owns the objects that it returns.
  auto *compiler = make<BitcodeCompiler>();
  for (BitcodeFile *file : files)
    compiler->add(*file);
  for (InputFile *file : compiler->compile()) {
    auto *object = cast<ObjFile<object::ELF64LE>>(file);
    object->compartment = &c;
    Scope scope(c);
    object->parse(/*ignoreComdats=*/true);
    ctx->objectFiles.push_back(object);
  }
}

void box::compileBitcode() {
  for (Compartment *c : allCompartments()) {
    if (c->isRoot())
      continue;
    auto isOurs = [&](BitcodeFile *file) { return file->compartment == c; };
    auto files = to_vector(make_filter_range(ctx->bitcodeFiles, isOurs));
    if (!files.empty())
      compile(*c, files);
    erase_if(ctx->bitcodeFiles, isOurs);
  }
}
