// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Runs the label solver and its check on demands from the command line. Exits
// with 1 if they do not fit, and with 2 if anything is wrong.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Driver.h"
#include "abi/platform.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <ctime>

using namespace llvm;
using namespace lbox;
using namespace lld::lattice;

static cl::OptionCategory Category("lbox-solve options");
static const cl::cat Ours(Category);

static cl::list<std::string> Shapes(cl::Positional, cl::desc("<shape>..."),
                                    Ours);
static cl::opt<unsigned> Bits("bits", cl::desc("The width of a label"),
                              cl::init(LBOX_LABEL_BITS), Ours);
static cl::opt<unsigned> Seed("seed", cl::desc("The seed (default 1)"),
                              cl::init(1), Ours);
static cl::opt<unsigned>
    Shuffles("shuffles", cl::desc("Solve again in this many random numberings"),
             Ours);
static cl::opt<bool> Print("print", cl::desc("Print the labels"), Ours);
static cl::opt<bool> Time("time", cl::desc("Print the longest processor time"),
                          Ours);
static cl::list<unsigned>
    Check("check", cl::CommaSeparated, Ours,
          cl::desc("Only check these labels: compartments, then regions"));
static cl::opt<unsigned>
    BruteForce("brute-force", Ours,
               cl::desc("Compare this many small cases with brute force"));
static cl::opt<unsigned>
    Mixtures("mixtures", cl::desc("Check this many mixtures of shapes"), Ours);
static cl::opt<unsigned>
    Planted("planted", cl::desc("Check this many cases that are known to fit"),
            Ours);

void lbox::fail(const Twine &Why) {
  errs() << "lbox-solve: error: " << Why << '\n';
  exit(2);
}

static void printList(StringRef Name, const std::vector<unsigned> &List) {
  outs() << formatv("{0} {1}:", List.size(), Name);
  for (unsigned Item : List)
    outs() << ' ' << Item;
  outs() << '\n';
}

static void prove(const Demands &D, const Labelling &Labels) {
  std::string Flaw = findFlaw(D, Labels, Bits);
  if (!Flaw.empty())
    fail(Flaw);
}

static Demands readDemands(unsigned Round) {
  Random R(Seed, Round);
  Demands D;
  for (const std::string &Shape : Shapes)
    addShape(D, Shape, R);
  if (Round)
    shuffle(D, R);
  return D;
}

static int solveShapes() {
  std::clock_t Longest = 0;
  int Status = 0;
  for (unsigned Round = 0; Round <= Shuffles && !Status; ++Round) {
    Demands D = readDemands(Round);
    std::clock_t Start = std::clock();
    auto Result = solve(D, Bits);
    Longest = std::max(Longest, std::clock() - Start);

    if (auto *C = std::get_if<Conflict>(&Result)) {
      if (!C->refusal.empty())
        fail(C->refusal);
      partOf(D, *C);
      outs() << formatv("{0}: needs {1} to {2} bits\n",
                        C->isProven ? "proven" : "gave up", C->leastBits,
                        C->mostBits);
      printList("compartments", C->compartments);
      printList("nesting", C->nesting);
      printList("regions", C->regions);
      Status = 1;
    } else if (auto *Labels = std::get_if<Labelling>(&Result)) {
      prove(D, *Labels);
      if (Print) {
        printList("compartments", Labels->compartments);
        printList("regions", Labels->regions);
      }
    }
  }
  if (Time)
    outs() << formatv("{0:F1} ms\n", 1e3 * double(Longest) / CLOCKS_PER_SEC);
  return Status;
}

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(argc, argv, "Runs LatticeBox's label solver\n");
  if (BruteForce) {
    if (Bits < 1 || Bits > 6)
      fail("brute force takes 1 to 6 bits");
    compareWithBruteForce(Bits, Seed, BruteForce);
  } else if (Mixtures) {
    checkMixtures(Bits, Seed, Mixtures);
  } else if (Planted) {
    checkPlanted(Bits, Seed, Planted);
  } else if (!Check.empty()) {
    Demands D = readDemands(0);
    auto Split =
        Check.begin() + std::min<unsigned>(D.compartments, Check.size());
    prove(D, {{Check.begin(), Split}, {Split, Check.end()}});
  } else {
    return solveShapes();
  }
  return 0;
}
