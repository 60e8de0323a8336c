// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes the source of a random test to standard output.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Generators.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace lbox;

namespace {
enum class Output { Signatures, Sequences };
} // namespace

static cl::OptionCategory Category("lbox-generate options");

static cl::opt<Output>
    What(cl::desc("What to write:"), cl::Required, cl::cat(Category),
         cl::values(clEnumValN(Output::Signatures, "signatures",
                               "C functions and calls to them"),
                    clEnumValN(Output::Sequences, "sequences",
                               "Instructions for a misbehaving compartment")));

static cl::opt<unsigned> Seed("seed", cl::desc("The seed (default 1)"),
                              cl::init(1), cl::cat(Category));

static cl::opt<unsigned> First("first",
                               cl::desc("The first item's number (default 0)"),
                               cl::cat(Category));

static cl::opt<unsigned> Count("count", cl::desc("How many items (default 1)"),
                               cl::init(1), cl::cat(Category));

static cl::opt<bool> NoVariadic("no-variadic",
                                cl::desc("Leave variable arguments out"),
                                cl::cat(Category));

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(argc, argv, "Generates LatticeBox's tests\n");
  if (What == Output::Signatures)
    writeSignatures(outs(), {Seed, First, Count}, !NoVariadic);
  else
    writeSequences(outs(), {Seed, First, Count});
  return 0;
}
