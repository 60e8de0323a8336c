// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Questions about descriptors.

#include "llvm-lbox/Descriptor.h"
#include "abi/image.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Wire.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::lbox;

bool Slot::needsRoot() const {
  return IsKept || Releases || TakesReturned || (Copy & LBOX_COPY_RESIDENT);
}

bool Entry::admits(StringRef Compartment) const {
  return Compartment == Root || Compartment == Owner ||
         is_contained(Callers, Compartment);
}

StringRef Entry::gateHost(StringRef Caller) const {
  auto IsChecked = [](const Slot &S) {
    return S.Copy || S.Legal || !S.Data.Pointers.empty();
  };
  bool Relays =
      Caller != Root && (any_of(Params, IsChecked) || IsChecked(Result) ||
                         !fitsInRegisters(*this));
  return Relays ? StringRef(Root) : Owner;
}

const Slot *Entry::getResultBuffer() const {
  bool HasOne = !Params.empty() && Params[0].Name == Result.Name;
  return HasOne ? &Params[0] : nullptr;
}

Entry Entry::getRelayed() const {
  Entry Relayed = *this;
  if (Asker.empty())
    return Relayed;
  Relayed.Name = std::exchange(Relayed.Asker, "");
  Relayed.Callers.clear();
  Relayed.Params.push_back(wordSlot("the caller"));
  return Relayed;
}

Slot lbox::wordSlot(StringRef Name) {
  Slot Word;
  Word.Name = Name.str();
  Word.Type = "i64";
  Word.Data.Size = WordSize;
  return Word;
}

static void visitPointers(const Layout &L,
                          function_ref<void(const PointerField &)> Visit) {
  for (const PointerField &P : L.Pointers) {
    Visit(P);
    if (P.Target)
      visitPointers(P.Target->Data, Visit);
  }
}

void Entry::forEachPointer(
    function_ref<void(const PointerField &)> Visit) const {
  for (const Slot &S : concat<const Slot>(Params, makeArrayRef(Result))) {
    visitPointers(S.Data, Visit);
    if (S.Returns)
      visitPointers(S.Returns->Data, Visit);
  }
}

namespace {

/// Equality, but for names, and for sizes that only one file knows.
struct Agreement {
  template <typename T>
  static bool agree(const std::vector<T> &A, const std::vector<T> &B) {
    return std::equal(A.begin(), A.end(), B.begin(), B.end(),
                      [](const T &X, const T &Y) { return agree(X, Y); });
  }

  template <typename T>
  static bool agree(const Optional<T> &A, const Optional<T> &B) {
    return A && B ? agree(*A, *B) : !A && !B;
  }

  static bool agree(const Operand &A, const Operand &B) {
    return A.Param == B.Param && A.Bits == B.Bits && A.Signed == B.Signed &&
           A.IsResult == B.IsResult;
  }

  static bool agree(const ElementCount &A, const ElementCount &B) {
    return A.Constant == B.Constant && agree(A.Factors, B.Factors) &&
           agree(A.Pointee, B.Pointee);
  }

  static bool agree(const Member &A, const Member &B) {
    return A.Copy == B.Copy && A.Count == B.Count &&
           A.CountBits == B.CountBits && A.Signed == B.Signed &&
           agree(A.Data, B.Data);
  }

  static bool agree(const PointerField &A, const PointerField &B) {
    return A.Offset == B.Offset && A.Function == B.Function &&
           A.Handle == B.Handle && (A.Size == B.Size || !A.Size || !B.Size) &&
           A.IsPrivate == B.IsPrivate && agree(A.Target, B.Target);
  }

  static bool agree(const Layout &A, const Layout &B) {
    return A.Size == B.Size && A.Mask == B.Mask &&
           agree(A.Pointers, B.Pointers);
  }

  static bool agree(const Range &A, const Range &B) {
    return A.Least == B.Least && A.Most == B.Most && A.Signed == B.Signed;
  }

  static bool agree(const Returned &A, const Returned &B) {
    return A.Copy == B.Copy && A.Into == B.Into && agree(A.Count, B.Count) &&
           agree(A.Data, B.Data);
  }
};

} // namespace

static std::vector<PointerField> markedPointers(const Slot &S) {
  std::vector<PointerField> Marked;
  copy_if(S.Data.Pointers, std::back_inserter(Marked),
          [](const PointerField &P) { return P.Target || P.IsPrivate; });
  return Marked;
}

bool lbox::haveSameContract(const Slot &A, const Slot &B) {
  return A.Copy == B.Copy && A.IsKept == B.IsKept && A.Releases == B.Releases &&
         A.TakesReturned == B.TakesReturned &&
         Agreement::agree(A.Count, B.Count) &&
         Agreement::agree(A.Legal, B.Legal) &&
         Agreement::agree(A.Filled, B.Filled) &&
         Agreement::agree(A.Returns, B.Returns) &&
         Agreement::agree(A.Keeper, B.Keeper) &&
         Agreement::agree(markedPointers(A), markedPointers(B));
}

static bool haveSameType(const Slot &A, const Slot &B) {
  return A.Type == B.Type && A.Extend == B.Extend &&
         Agreement::agree(A.Data, B.Data);
}

Optional<std::string> lbox::findDisagreement(const Entry &A, const Entry &B) {
  if (A.Params.size() != B.Params.size() || A.Variadic != B.Variadic)
    return std::string("the number of parameters");
  for (const auto &[X, Y] : zip(A.Params, B.Params)) {
    if (X.Type == Y.Type && !haveSameContract(X, Y))
      return "the contract of " + X.Name;
    if (!haveSameType(X, Y))
      return "the type of " + X.Name;
  }
  if (!haveSameType(A.Result, B.Result))
    return std::string("the type of the result");
  if (!haveSameContract(A.Result, B.Result))
    return std::string("the contract of the result");
  if (A.OnFault != B.OnFault)
    return std::string("the LBOX_ON_FAULT");
  return None;
}

uint64_t lbox::hashSignature(StringRef Signature) {
  return xxHash64(Signature) | 1;
}
