// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The shapes of demands that programs make.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Driver.h"
#include "llvm/ADT/StringExtras.h"
#include <numeric>

using namespace llvm;
using namespace lbox;

using List = std::vector<unsigned>;

static List add(Demands &D, unsigned Count) {
  List Added(Count);
  std::iota(Added.begin(), Added.end(), D.compartments);
  D.compartments += Count;
  return Added;
}

/// Each subset of two or more is a region, with a chance in percent.
static void addGroup(Demands &D, unsigned Size, unsigned Chance, Random &R) {
  if (Size > 16)
    fail("a group has at most 16 members");
  List Group = add(D, Size);
  for (unsigned Subset = 0; Subset < 1U << Size; ++Subset) {
    List Members;
    for (unsigned I = 0; I < Size; ++I)
      if (Subset >> I & 1)
        Members.push_back(Group[I]);
    if (Members.size() > 1 && R.percent(Chance))
      D.regions.push_back(Members);
  }
}

static List addForest(Demands &D, ArrayRef<unsigned> Counts) {
  List Tops = add(D, Counts.front());
  if (Counts.size() > 1)
    for (unsigned Top : Tops)
      for (unsigned Child : addForest(D, Counts.drop_front()))
        D.nesting.emplace_back(Top, Child);
  return Tops;
}

static void addLayers(Demands &D, const List &Counts) {
  List Parents;
  for (unsigned Count : Counts) {
    List Children = add(D, Count);
    for (unsigned Parent : Parents)
      for (unsigned Child : Children)
        D.nesting.emplace_back(Parent, Child);
    Parents = Children;
  }
}

/// Each shares a region with each of the \p Span that follow it.
static void addLine(Demands &D, unsigned Count, unsigned Span, bool IsClosed) {
  List Line = add(D, Count);
  for (unsigned I = 0; I < Count; ++I)
    for (unsigned J = I + 1; J <= I + Span && (IsClosed || J < Count); ++J)
      D.regions.push_back({Line[I], Line[J % Count]});
}

static void addHubs(Demands &D, unsigned Count, unsigned Spokes) {
  List Hubs = add(D, Count);
  for (unsigned Spoke : add(D, Spokes))
    for (unsigned Hub : Hubs)
      D.regions.push_back({Hub, Spoke});
}

static void addRandom(Demands &D, const List &N, Random &R) {
  List All = add(D, std::max(N[0], 1U));
  for (unsigned I = 0; I < N[1]; ++I) {
    unsigned A = R.pick(All), B = R.pick(All);
    if (A != B)
      D.nesting.emplace_back(std::min(A, B), std::max(A, B));
  }
  for (unsigned I = 0; I < N[2]; ++I) {
    List Members(R.between(2, int(std::max(N[3], 2U))));
    for (unsigned &Member : Members)
      Member = R.pick(All);
    D.regions.push_back(Members);
  }
}

void lbox::addShape(Demands &D, StringRef Shape, Random &R) {
  auto [Name, Numbers] = Shape.split(':');
  SmallVector<StringRef> Words;
  Numbers.split(Words, ',', -1, /*KeepEmpty=*/false);
  List N(Words.size());
  for (size_t I = 0; I < N.size(); ++I)
    if (!to_integer(Words[I], N[I]))
      fail("'" + Words[I] + "' is not a number");
  auto Is = [&, Name = Name](StringRef Wanted, size_t Count) {
    return Name == Wanted && N.size() == Count;
  };

  if (Is("isolated", 1)) {
    add(D, N[0]);
  } else if (Is("groups", 3)) {
    for (unsigned I = 0; I < N[0]; ++I)
      addGroup(D, N[1], N[2], R);
  } else if (Is("teams", 2)) {
    for (unsigned I = 0; I < N[0]; ++I)
      D.regions.push_back(add(D, N[1]));
  } else if (Is("chain", 1)) {
    addLayers(D, List(N[0], 1));
  } else if (Name == "tree" && !N.empty()) {
    addForest(D, N);
  } else if (Name == "layers") {
    addLayers(D, N);
  } else if (Is("hubs", 2)) {
    addHubs(D, N[0], N[1]);
  } else if (Is("pipeline", 1) || Is("ring", 1)) {
    addLine(D, N[0], 1, Name == "ring");
  } else if (Is("mesh", 1)) {
    addLine(D, N[0], N[0], false);
  } else if (Is("random", 4)) {
    addRandom(D, N, R);
  } else if (Is("everybody", 0)) {
    D.regions.push_back(add(D, std::exchange(D.compartments, 0)));
  } else if (Is("nest", 2)) {
    D.nesting.emplace_back(N[0], N[1]);
  } else if (Name == "region") {
    D.regions.push_back(N);
  } else {
    fail("'" + Shape + "' is not a shape");
  }
}

void lbox::shuffle(Demands &D, Random &R) {
  List Number = add(D, std::exchange(D.compartments, 0));
  for (unsigned I = 1; I < Number.size(); ++I)
    std::swap(Number[I], Number[R.below(I + 1)]);
  for (auto &[Parent, Child] : D.nesting) {
    Parent = Number[Parent];
    Child = Number[Child];
  }
  for (List &Members : D.regions)
    for (unsigned &Member : Members)
      Member = Number[Member];
}
