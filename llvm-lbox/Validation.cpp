// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The rules that every descriptor from the compiler keeps.

#include "llvm-lbox/Validation.h"
#include "abi/image.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Wire.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::lbox;

static bool isHexOfSize(StringRef Text, uint64_t Bytes) {
  return Text.size() == 2 * Bytes && all_of(Text, isHexDigit);
}

static std::string validateLayout(const Layout &L, bool MayHaveMembers);

static std::string validateMember(const Member &M, const Layout &Holder) {
  if (M.CountBits && (M.CountBits % 8 || M.CountBits > 64 ||
                      M.Count > Holder.Size - M.CountBits / 8))
    return "a member's count is outside its element";
  return M.Data.Size ? validateLayout(M.Data, /*MayHaveMembers=*/false)
                     : "a member has no size";
}

static std::string validateLayout(const Layout &L, bool MayHaveMembers) {
  if (!isPowerOf2_64(L.Align))
    return "an alignment is not a power of two";
  if (!L.Mask.empty() && !isHexOfSize(L.Mask, L.Size))
    return "a mask does not fit its value";
  uint64_t End = 0;
  for (const PointerField &P : L.Pointers) {
    if (P.Offset < End || L.Size < WordSize || P.Offset > L.Size - WordSize)
      return "a pointer is out of order, or outside its value";
    End = P.Offset + WordSize;
    if (!MayHaveMembers && (P.Target || P.IsPrivate))
      return "a member is not in a buffer";
    if (std::string Problem = P.Target ? validateMember(*P.Target, L) : "";
        !Problem.empty())
      return Problem;
  }
  return "";
}

std::string lbox::validateSlot(const Slot &S) {
  Optional<unsigned> Words = countWords(S.Type);
  if (!Words)
    return "'" + S.Type + "' is not a type that can cross a gate";
  if (S.Copy ? S.Type != "ptr" : S.Data.Size != *Words * WordSize)
    return "a layout does not fit its type";
  auto IsMisplaced = [](const PointerField &P) { return P.Offset % WordSize; };
  if (!S.Copy && any_of(S.Data.Pointers, IsMisplaced))
    return "a pointer does not fill a register";
  if (S.Type != "ptr" && (S.Returns || S.needsRoot()))
    return "a contract is not on a pointer";
  if (S.Legal && (S.Type[0] != 'i' || *Words != 1))
    return "a range is not on an integer";
  if (S.Returns && !S.Returns->Data.Size)
    return "what is returned has no size";
  std::string Problem = validateLayout(S.Data, S.Copy);
  return Problem.empty() && S.Returns ? validateLayout(S.Returns->Data, true)
                                      : Problem;
}

static const Slot *slotOf(const Entry &E, const Operand &O) {
  if (O.IsResult)
    return &E.Result;
  return O.Param < E.Params.size() ? &E.Params[O.Param] : nullptr;
}

/// \p Direction is the way that the count travels.
static bool isValid(const Entry &E, const ElementCount &Count,
                    unsigned Direction) {
  auto Find = [&](const Operand &O) {
    bool IsKnown = !O.IsResult || Direction == LBOX_COPY_OUT;
    return IsKnown && O.Bits && O.Bits <= 64 ? slotOf(E, O) : nullptr;
  };
  if (Count.Pointee) {
    const Slot *S = Find(*Count.Pointee);
    if (!S || !(S->Copy & Direction) || S->Count.Pointee || S->Filled ||
        S->Returns || S->Data.Size * 8 != Count.Pointee->Bits)
      return false;
  }
  return all_of(Count.Factors, [&](const Operand &O) {
    return Find(O) && Find(O)->Type == "i" + utostr(O.Bits);
  });
}

static std::string validateContract(const Entry &E, const Slot &S) {
  if (!isValid(E, S.Count, LBOX_COPY_IN) ||
      (S.Filled && !isValid(E, *S.Filled, LBOX_COPY_OUT)) ||
      (S.Returns && !isValid(E, S.Returns->Count, LBOX_COPY_OUT)))
    return "a count names no integer parameter, nor a pointer to one";
  if (S.Returns && !S.Returns->Copy &&
      (S.Returns->Into >= E.Params.size() ||
       !(E.Params[S.Returns->Into].Copy & (LBOX_COPY_IN | LBOX_COPY_OUT))))
    return "a pointer is returned into no buffer";
  if (S.Returns && &S != &E.Result &&
      (S.Copy != LBOX_COPY_OUT || S.Data.Size != WordSize))
    return "a pointer is returned through what cannot hold it";
  if (S.Keeper &&
      (!slotOf(E, *S.Keeper) || slotOf(E, *S.Keeper)->Type != "ptr"))
    return "an owner is not a pointer";
  if (S.needsRoot() && (E.Owner == Root || !E.Callers.empty()))
    return "a contract is only for calls from the root";
  return "";
}

std::string lbox::validateEntry(const Entry &E) {
  for (const Slot &S : concat<const Slot>(E.Params, makeArrayRef(E.Result))) {
    if (S.Type == "void" && &S != &E.Result)
      return "a parameter is void";
    if (std::string Problem = validateContract(E, S); !Problem.empty())
      return Problem;
  }
  if (E.Result.Copy)
    return "a result has a contract";
  if (E.Variadic && (E.Params.size() < 2 || E.Params.back().Type != "i64" ||
                     !E.Params.end()[-2].Copy))
    return "a variadic entry has no place for its arguments";
  if (E.Variadic && !E.Asker.empty())
    return "a variadic entry asks who called it";
  const Slot *Buffer = E.getResultBuffer();
  if (Buffer && !Buffer->Copy)
    return "a result has no buffer";
  if (E.OnFault &&
      !isHexOfSize(*E.OnFault, (Buffer ? *Buffer : E.Result).Data.Size))
    return "a fault value does not fit its result";
  return "";
}
