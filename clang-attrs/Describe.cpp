// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Joins what the source says of an entry with the way that the calling
// convention lowers it. One C parameter becomes no IR parameter if it is empty,
// two if it is a struct with a float, and a pointer if it is large. That
// pointer is described as a buffer of one element, and so is the one for a
// large result.

#include "clang-attrs/Describe.h"
#include "CodeGenModule.h"
#include "abi/image.h"
#include "clang-attrs/Checks.h"
#include "clang-attrs/Details.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "clang-attrs/TypeLayout.h"
#include "llvm-lbox/Wire.h"
#include "clang/CodeGen/CGFunctionInfo.h"

using namespace clang;
using namespace clang::CodeGen;
using namespace clang::lbox;
using llvm::lbox::Entry;
using llvm::lbox::Extension;
using llvm::lbox::Slot;
using llvm::lbox::WordSize;

namespace {

/// An IR value that carries the bytes at Offset in a C value.
struct Piece {
  llvm::Type *Type;
  uint64_t Offset;
};

class Describer {
public:
  Describer(const FunctionDecl &F, CodeGenModule &CGM)
      : F(F), CGM(CGM), Context(CGM.getContext()), Data(CGM.getDataLayout()) {}

  Optional<Entry> describe();

private:
  SmallVector<Piece, 2> piecesOf(const ABIArgInfo &Passing) const;
  void appendWords(Piece P, const TypeLayout &Whole, TypeLayout &Words) const;
  Slot direct(StringRef Name, QualType T, const ABIArgInfo &Passing,
              llvm::Type *Lowered, ArrayRef<Piece> Pieces);
  Slot buffer(StringRef Name, QualType Element, unsigned Copy) const;
  void addParameter(unsigned Index, const ABIArgInfo &Passing);
  void resolveCount(unsigned Index);
  Entry finish(const ABIArgInfo &Returning);
  void addVariableArguments();
  void addFaultValue(const ABIArgInfo &Returning);

  const FunctionDecl &F;
  CodeGenModule &CGM;
  const ASTContext &Context;
  const llvm::DataLayout &Data;
  Entry E;
  /// For each C parameter, the index of its first slot.
  SmallVector<unsigned> FirstSlot;
  bool LostPointer = false;
};

} // namespace

static std::string spell(const llvm::Type *T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  T->print(OS);
  return Text;
}

SmallVector<Piece, 2> Describer::piecesOf(const ABIArgInfo &Passing) const {
  if (Passing.isIgnore())
    return {};
  // A struct is passed as its members: a complex number's, or those not
  // padding.
  auto *Padded = dyn_cast<llvm::StructType>(Passing.getCoerceToType());
  if (!Padded)
    return {{Passing.getCoerceToType(), Passing.getDirectOffset()}};
  SmallVector<Piece, 2> Pieces;
  for (const auto &Element : llvm::enumerate(Padded->elements()))
    if (!ABIArgInfo::isPaddingForCoerceAndExpand(Element.value()))
      Pieces.push_back(
          {Element.value(),
           Data.getStructLayout(Padded)->getElementOffset(Element.index())});
  return Pieces;
}

/// Appends the part of \p Whole that \p P carries, spread over whole words. The
/// bytes that only extend a narrow piece count as data.
void Describer::appendWords(Piece P, const TypeLayout &Whole,
                            TypeLayout &Words) const {
  uint64_t Start = Words.Bits.size();
  uint64_t Size = Data.getTypeStoreSize(P.Type);
  for (uint64_t At = P.Offset; At != P.Offset + Size; ++At)
    Words.Bits.push_back(At < Whole.Bits.size() ? Whole.Bits[At] : 0);
  Words.Bits.resize(llvm::alignTo(Words.Bits.size(), WordSize), 0xff);

  for (llvm::lbox::PointerField Field : Whole.Pointers)
    if (Field.Offset >= P.Offset && Field.Offset < P.Offset + Size) {
      Field.Offset += Start - P.Offset;
      Words.Pointers.push_back(Field);
    }
}

Slot Describer::direct(StringRef Name, QualType T, const ABIArgInfo &Passing,
                       llvm::Type *Lowered, ArrayRef<Piece> Pieces) {
  Slot S;
  S.Name = Name.str();
  S.Type = spell(Lowered);
  if (Passing.isExtend())
    S.Extend = Passing.isSignExt() ? Extension::Sign : Extension::Zero;

  TypeLayout Whole = cantFail(layOut(T, Context)), Words{1, {}, {}};
  for (Piece P : Pieces)
    appendWords(P, Whole, Words);
  S.Data = Words.toDescriptor();
  LostPointer |= llvm::any_of(Words.Pointers, [](const auto &Field) {
    return Field.Offset % WordSize != 0;
  });
  return S;
}

Slot Describer::buffer(StringRef Name, QualType Element, unsigned Copy) const {
  Slot S;
  S.Name = Name.str();
  S.Type = "ptr";
  S.Copy = Copy & ~OfStrings;
  S.Data = cantFail(layOut(Element, Context, Copy & LBOX_COPY_RESIDENT))
               .toDescriptor();
  if (Copy & OfStrings)
    S.Data.Pointers[0].Target = stringMember("an element");
  return S;
}

void Describer::addParameter(unsigned Index, const ABIArgInfo &Passing) {
  FirstSlot.push_back(E.Params.size());
  QualType T = F.getParamDecl(Index)->getType();
  std::string Name = describeParameter(F, Index);
  Optional<Contract> C = contractOf(F, Index);
  if (C && C->Copy)
    E.Params.push_back(
        buffer(Name, T->getPointeeType(),
               C->Copy | (T->isReferenceType() ? LBOX_COPY_REQUIRED : 0)));
  else if (Passing.isIndirect())
    E.Params.push_back(buffer(Name, T, LBOX_COPY_IN | LBOX_COPY_REQUIRED));
  else
    for (Piece P : piecesOf(Passing))
      E.Params.push_back(direct(Name, T, Passing, P.Type, P));
  if (C && !C->Copy)
    E.Params.back().Data.Pointers[0].Handle = spellType(T->getPointeeType());
}

void Describer::addVariableArguments() {
  Slot Words = buffer("the variable arguments", Context.LongTy,
                      LBOX_COPY_IN | LBOX_COPY_REQUIRED);
  Words.Count.Factors.push_back({unsigned(E.Params.size() + 1), 64, false});
  E.Params.insert(
      E.Params.end(),
      {Words, llvm::lbox::wordSlot("the number of variable arguments")});
  E.Variadic = true;
}

void Describer::addFaultValue(const ABIArgInfo &Returning) {
  SmallVector<Mark, 0> Marks = allMarks(F, MarkKind::OnFault);
  if (Marks.empty())
    return;
  std::string Bytes = llvm::fromHex(Marks.front().Arguments[0]);
  TypeLayout Whole{1, {Bytes.begin(), Bytes.end()}, {}}, Words{1, {}, {}};
  if (Returning.isIndirect())
    Words = Whole;
  else
    for (Piece P : piecesOf(Returning))
      appendWords(P, Whole, Words);
  E.OnFault = llvm::toHex(Words.Bits);
}

void Describer::resolveCount(unsigned Index) {
  Optional<Contract> C = contractOf(F, Index);
  if (!C)
    return;
  auto OperandFor = [&](unsigned Param, QualType T) {
    return operandOf(FirstSlot[Param], T, Context);
  };
  llvm::lbox::ElementCount &Count = E.Params[FirstSlot[Index]].Count;
  Count.Constant = C->Constant;
  for (unsigned Factor : C->Factors)
    Count.Factors.push_back(
        OperandFor(Factor, F.getParamDecl(Factor)->getType()));
  if (C->Pointee)
    Count.Pointee = OperandFor(
        *C->Pointee, F.getParamDecl(*C->Pointee)->getType()->getPointeeType());
}

Entry Describer::finish(const ABIArgInfo &Returning) {
  if (F.isVariadic())
    addVariableArguments();
  addFaultValue(Returning);
  return E;
}

Optional<Entry> Describer::describe() {
  E.Name =
      llvm::GlobalValue::dropLLVMManglingEscape(CGM.getMangledName(&F)).str();
  E.Owner = ownerOf(F).str();
  E.Callers = callersOf(F);
  E.Signature = spellSignature(F.getType(), Context);
  E.NoReturn = F.isNoReturn();

  const CGFunctionInfo &Info = CGM.getTypes().arrangeGlobalDeclaration(&F);
  llvm::FunctionType *Lowered = CGM.getTypes().GetFunctionType(Info);
  const ABIArgInfo &Returning = Info.getReturnInfo();
  E.Result.Name = "the result";
  if (Returning.isIndirect())
    E.Params.push_back(buffer(E.Result.Name, F.getReturnType(),
                              LBOX_COPY_OUT | LBOX_COPY_REQUIRED));
  else
    E.Result = direct(E.Result.Name, F.getReturnType(), Returning,
                      Lowered->getReturnType(), piecesOf(Returning));

  if (Info.arg_size() == F.getNumParams()) {
    for (unsigned I = 0; I != F.getNumParams(); ++I)
      addParameter(I, Info.arguments()[I].info);
    for (unsigned I = 0; I != F.getNumParams(); ++I) {
      resolveCount(I);
      if (!detailMarks(F, I).empty())
        addDetails(F, I, FirstSlot, E.Params[FirstSlot[I]]);
    }
    addDetails(F, None, FirstSlot, E.Result);
  }

  auto Matches = [](const Slot &S, const llvm::Type *T) {
    return S.Type == spell(T) && llvm::lbox::countWords(S.Type);
  };
  if (LostPointer)
    report(CGM.getDiags(), F.getLocation(),
           "%0 passes a packed struct with a misaligned pointer, which a gate "
           "cannot check in registers; pass it by pointer, with a contract")
        << &F;
  else if (Info.getCallingConvention() != llvm::CallingConv::C ||
           !std::equal(E.Params.begin(), E.Params.end(), Lowered->param_begin(),
                       Lowered->param_end(), Matches) ||
           !Matches(E.Result, Lowered->getReturnType()))
    report(CGM.getDiags(), F.getLocation(),
           "%0 does not follow the plain C calling convention, so it cannot be "
           "an entry; call it from one that does")
        << &F;
  else
    return finish(Returning);
  return None;
}

Optional<Entry> lbox::describeEntry(const FunctionDecl &F, CodeGenModule &CGM) {
  return Describer(F, CGM).describe();
}
