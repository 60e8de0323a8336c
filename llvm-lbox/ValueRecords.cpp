// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Turns layouts into the records of abi/image.h.

#include "llvm-lbox/ValueRecords.h"
#include "abi/image.h"
#include "llvm-lbox/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::lbox;

unsigned lbox::kindOf(const PointerField &P) {
  if (P.Target || P.IsPrivate)
    return P.Target ? LBOX_FIELD_MEMBER : LBOX_FIELD_PRIVATE;
  if (!P.Handle.empty())
    return LBOX_FIELD_HANDLE;
  return P.Function.empty() ? LBOX_FIELD_DATA : LBOX_FIELD_FUNCTION;
}

static uint64_t typeOf(const PointerField &P) {
  StringRef Type = P.Handle.empty() ? P.Function : P.Handle;
  return Type.empty() || Type == "void" ? 0 : hashSignature(Type);
}

Constant *ValueRecords::describe(StringRef Holder, const Member &M) const {
  std::string Name = M.Name + " of " + Holder.str();
  SmallVector<Constant *> Record;
  append<lbox_member>(Record, describe(Name, M.Data, M.Copy), number(M.Count),
                      number(M.CountBits / 8), number(M.Signed));
  return array(Record);
}

Constant *ValueRecords::describe(StringRef Name, const Layout &Element,
                                 unsigned Flags) const {
  SmallVector<Constant *> Fields;
  for (const PointerField &P : Element.Pointers)
    append<lbox_field>(Fields, number(P.Offset), number(kindOf(P)),
                       number(std::max<uint64_t>(P.Size, 1)), number(typeOf(P)),
                       P.Target ? describe(Name, *P.Target) : number(0));

  SmallVector<Constant *> Record;
  append<lbox_value>(Record, string(sourceName(E.Name)), string(Name),
                     label(Caller), label(Callee),
                     number(Flags | (E.OnFault ? LBOX_COPY_RECOVERS : 0) |
                            (IsRelayed ? LBOX_COPY_RELAYED : 0)),
                     number(Element.Size), number(Element.Align),
                     Element.Mask.empty() ? number(0)
                                          : string(fromHex(Element.Mask)),
                     number(Element.Pointers.size()),
                     Fields.empty() ? number(0) : array(Fields));
  return array(Record);
}
