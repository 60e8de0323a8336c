// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Questions about descriptors.

#include "llvm-lbox/Descriptor.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Wire.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::lbox;

bool Entry::admits(StringRef Compartment) const {
  return Compartment == Root || Compartment == Owner ||
         is_contained(Callers, Compartment);
}

StringRef Entry::gateHost(StringRef Caller) const {
  return Caller != Root && passesMemory() ? StringRef(Root) : Owner;
}

const Slot *Entry::getResultBuffer() const {
  bool HasOne = !Params.empty() && Params[0].Name == Result.Name;
  return HasOne ? &Params[0] : nullptr;
}

bool Entry::passesMemory() const {
  auto HasPointer = [](const Slot &S) {
    return S.Copy || !S.Data.Pointers.empty();
  };
  return any_of(Params, HasPointer) || HasPointer(Result) ||
         !fitsInRegisters(*this);
}

void Entry::forEachPointer(
    function_ref<void(const PointerField &)> Visit) const {
  for (const Slot &S : Params)
    for_each(S.Data.Pointers, Visit);
  for_each(Result.Data.Pointers, Visit);
}

static bool agree(const Operand &A, const Operand &B) {
  return A.Param == B.Param && A.Bits == B.Bits && A.Signed == B.Signed;
}

/// A type may be complete in one file and not in another.
static bool agree(const PointerField &A, const PointerField &B) {
  return A.Offset == B.Offset && A.Function == B.Function &&
         A.Handle == B.Handle && (A.Size == B.Size || !A.Size || !B.Size);
}

template <typename T> static bool agree(const T &A, const T &B) {
  return std::equal(A.begin(), A.end(), B.begin(), B.end(),
                    [](auto &X, auto &Y) { return agree(X, Y); });
}

static bool haveSameContract(const Slot &A, const Slot &B) {
  const ElementCount &X = A.Count, &Y = B.Count;
  return A.Copy == B.Copy && X.Constant == Y.Constant &&
         agree(X.Factors, Y.Factors) &&
         X.Pointee.has_value() == Y.Pointee.has_value() &&
         (!X.Pointee || agree(*X.Pointee, *Y.Pointee));
}

static bool haveSameType(const Slot &A, const Slot &B) {
  return A.Type == B.Type && A.Extend == B.Extend &&
         A.Data.Size == B.Data.Size && A.Data.Mask == B.Data.Mask &&
         agree(A.Data.Pointers, B.Data.Pointers);
}

Optional<std::string> lbox::findDisagreement(const Entry &A, const Entry &B) {
  if (A.Params.size() != B.Params.size() || A.TakesCaller != B.TakesCaller ||
      A.Variadic != B.Variadic)
    return std::string("the number of parameters");
  for (const auto &[X, Y] : zip(A.Params, B.Params)) {
    if (X.Type == Y.Type && !haveSameContract(X, Y))
      return "the contract of " + X.Name;
    if (!haveSameType(X, Y))
      return "the type of " + X.Name;
  }
  if (!haveSameType(A.Result, B.Result))
    return std::string("the type of the result");
  if (A.OnFault != B.OnFault)
    return std::string("the LBOX_ON_FAULT");
  return None;
}

uint64_t lbox::hashSignature(StringRef Signature) {
  return xxHash64(Signature) | 1;
}
