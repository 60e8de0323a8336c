// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Property tests. The brute force works a bit at a time, where the solver works
// a compartment at a time: a bit is the set of compartments that have it, and
// the bits together must give each outsider one that its target lacks.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Driver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace lbox;
using namespace lld::lattice;

using Pairs = std::vector<std::pair<unsigned, unsigned>>;

/// Every compartment and one that is below it, or itself.
static std::set<std::pair<unsigned, unsigned>> closure(const Demands &D) {
  std::set<std::pair<unsigned, unsigned>> Result;
  for (unsigned C = 0; C < D.compartments; ++C) {
    std::vector<unsigned> Below = {C};
    Result.emplace(C, C);
    for (size_t I = 0; I < Below.size(); ++I)
      for (auto [Parent, Child] : D.nesting)
        if (Parent == Below[I] && Result.emplace(C, Child).second)
          Below.push_back(Child);
  }
  return Result;
}

Demands lbox::partOf(const Demands &D, const Conflict &C) {
  auto Number = [&](unsigned Compartment) -> unsigned {
    auto Found = find(C.compartments, Compartment);
    if (Found == C.compartments.end())
      fail("the conflict leaves out a compartment of one of its demands");
    return Found - C.compartments.begin();
  };
  Demands Part;
  Part.compartments = C.compartments.size();
  for (unsigned I : C.nesting)
    Part.nesting.emplace_back(Number(D.nesting[I].first),
                              Number(D.nesting[I].second));
  for (unsigned I : C.regions) {
    Part.regions.push_back(D.regions[I]);
    for (unsigned &Member : Part.regions.back())
      Member = Number(Member);
  }
  auto Kept = closure(Part);
  for (auto [A, B] : closure(D))
    if (is_contained(C.compartments, A) && is_contained(C.compartments, B) &&
        !Kept.count({Number(A), Number(B)}))
      fail("the conflict keeps apart two compartments that nest");
  return Part;
}

/// Each need is an outsider and the members of a target, as masks.
static bool canCover(const Pairs &Needs, ArrayRef<unsigned> Columns,
                     unsigned Bits) {
  if (Needs.empty() || !Bits)
    return Needs.empty();
  return any_of(Columns, [&](unsigned Column) {
    auto IsMet = [&](std::pair<unsigned, unsigned> Need) {
      return (Column & Need.first) && !(Column & Need.second);
    };
    if (!IsMet(Needs.front()) || (Bits == 1 && !all_of(Needs, IsMet)))
      return false;
    Pairs Rest = Needs;
    erase_if(Rest, IsMet);
    return canCover(Rest, Columns, Bits - 1);
  });
}

static bool fitsByBruteForce(const Demands &D, unsigned Bits) {
  std::vector<unsigned> Below(D.compartments), Columns, Targets = {0};
  for (auto [A, B] : closure(D))
    Below[A] |= 1U << B;
  for (unsigned Column = 1; Column < 1U << D.compartments; ++Column)
    if (all_of(D.nesting, [&](std::pair<unsigned, unsigned> N) {
          return (Column >> N.first & 1) <= (Column >> N.second & 1);
        }))
      Columns.push_back(Column);
  for (unsigned C = 0; C < D.compartments; ++C)
    Targets.push_back(1U << C);
  for (const std::vector<unsigned> &Members : D.regions) {
    Targets.push_back(0);
    for (unsigned Member : Members)
      Targets.back() |= 1U << Member;
  }
  Pairs Needs;
  for (unsigned Target : reverse(Targets))
    for (unsigned C = 0; C < D.compartments; ++C)
      if (!(Below[C] & Target))
        Needs.emplace_back(1U << C, Target);
  return canCover(Needs, Columns, Bits);
}

/// What is wrong with a conflict in small demands, or null.
static const char *judge(const Demands &D, const Conflict &C, unsigned Bits) {
  if (!C.isProven)
    return "the search is not complete";
  if (C.leastBits != C.mostBits || C.leastBits <= Bits)
    return "the bounds are not exact";
  // Brute force takes too long on more.
  if (C.leastBits <= 6 && fitsByBruteForce(D, C.leastBits - 1))
    return "the lower bound is too high";
  if (fitsByBruteForce(D, Bits) || fitsByBruteForce(partOf(D, C), Bits))
    return "the conflict fits";

  Demands Part = partOf(D, C);
  for (size_t I = 0; I < C.regions.size(); ++I) {
    Demands Less = Part;
    Less.regions.erase(Less.regions.begin() + ptrdiff_t(I));
    if (!fitsByBruteForce(Less, Bits))
      return "the conflict has a needless region";
  }
  for (unsigned Dropped : C.compartments) {
    Conflict Less = C;
    erase_value(Less.compartments, Dropped);
    bool IsParent = false, IsChild = false;
    erase_if(Less.nesting, [&](unsigned I) {
      IsParent |= D.nesting[I].first == Dropped;
      IsChild |= D.nesting[I].second == Dropped;
      return D.nesting[I].first == Dropped || D.nesting[I].second == Dropped;
    });
    erase_if(Less.regions,
             [&](unsigned I) { return is_contained(D.regions[I], Dropped); });
    if (!(IsParent && IsChild) && !fitsByBruteForce(partOf(D, Less), Bits))
      return "the conflict has a needless compartment";
  }
  return nullptr;
}

/// Runs \p Judge on each conflict, and proves each labelling and upper bound.
static void
runCases(unsigned Bits, unsigned Seed, unsigned Count,
         function_ref<void(Demands &, Random &)> Choose,
         function_ref<const char *(const Demands &, const Conflict &, unsigned)>
             Judge) {
  unsigned Conflicts = 0;
  for (unsigned Case = 0; Case < Count; ++Case) {
    Random R(Seed, Case);
    Demands D;
    Choose(D, R);
    shuffle(D, R);
    auto Fail = [&](const Twine &Why) {
      fail("case " + Twine(Case) + ": " + Why);
    };

    unsigned Width = Bits;
    auto Result = solve(D, Width);
    if (auto *C = std::get_if<Conflict>(&Result)) {
      ++Conflicts;
      if (const char *Fault = Judge(D, *C, Bits))
        Fail(Fault);
      if (C->mostBits > maxBits)
        continue;
      Width = C->mostBits;
      Result = solve(D, Width);
    }
    auto *Labels = std::get_if<Labelling>(&Result);
    std::string Flaw =
        Labels ? findFlaw(D, *Labels, Width) : "the upper bound does not fit";
    if (!Flaw.empty())
      Fail(Flaw);
  }
  outs() << Count - Conflicts << " fit, " << Conflicts << " do not\n";
}

void lbox::compareWithBruteForce(unsigned Bits, unsigned Seed, unsigned Count) {
  auto Choose = [&](Demands &D, Random &R) {
    unsigned Size = R.between(int(Bits), int(std::min(Bits + 4, 8U)));
    unsigned Edges = R.percent(30) ? 0 : R.below(2 * Size);
    unsigned Regions = R.below(Size + 1);
    addShape(
        D,
        formatv("random:{0},{1},{2},{3}", Size, Edges, Regions, R.between(2, 5))
            .str(),
        R);
  };
  runCases(Bits, Seed, Count, Choose, judge);
}

void lbox::checkMixtures(unsigned Bits, unsigned Seed, unsigned Count) {
  auto Choose = [&](Demands &D, Random &R) {
    for (int Left = R.between(1, 3); Left; --Left) {
      const char *Form = R.oneOf(
          {"isolated:{2}", "groups:{0},{1},40", "teams:{0},{2}", "chain:{1}",
           "tree:{0},{1}", "tree:1,{0},{1}", "layers:{0},{1},1", "hubs:{0},{2}",
           "pipeline:{2}", "ring:{2}", "mesh:{1}", "random:{2},{1},{0},9"});
      unsigned Few = R.between(1, 3), Some = R.between(2, 5);
      addShape(D, formatv(Form, Few, Some, R.between(3, int(Bits + 3))).str(),
               R);
    }
  };
  auto Judge = [](const Demands &D, const Conflict &C,
                  unsigned Bits) -> const char * {
    if (C.leastBits > C.mostBits || C.mostBits <= Bits ||
        C.isProven != (C.leastBits > Bits))
      return "the bounds disagree";
    if (std::holds_alternative<Labelling>(solve(partOf(D, C), Bits)))
      return "the conflict fits";
    return nullptr;
  };
  runCases(Bits, Seed, Count, Choose, Judge);
}

/// Draws labels, and demands the nesting that they have and regions they allow.
static void plant(Demands &D, unsigned Bits, Random &R) {
  std::vector<unsigned> Labels;
  for (unsigned Left = R.between(2, int(3 * Bits)); Left; --Left) {
    unsigned Label = 1 + R.below((1U << Bits) - 1);
    if (!is_contained(Labels, Label))
      Labels.push_back(Label);
  }
  D.compartments = Labels.size();
  for (unsigned A = 0; A < D.compartments; ++A)
    for (unsigned B = 0; B < D.compartments; ++B)
      if (A != B && !(Labels[A] & ~Labels[B]))
        D.nesting.emplace_back(A, B);
  for (unsigned Left = R.below(4 * D.compartments); Left; --Left) {
    unsigned Meet = R.pick(Labels);
    Meet |= R.pick(Labels);
    D.regions.emplace_back();
    for (unsigned C = 0; C < D.compartments; ++C)
      if (!(Labels[C] & ~Meet))
        D.regions.back().push_back(C);
  }
}

void lbox::checkPlanted(unsigned Bits, unsigned Seed, unsigned Count) {
  runCases(
      Bits, Seed, Count, [&](Demands &D, Random &R) { plant(D, Bits, R); },
      [](const Demands &, const Conflict &C, unsigned Bits) {
        return C.isProven || C.leastBits > Bits ? "a proof is wrong" : nullptr;
      });
}
