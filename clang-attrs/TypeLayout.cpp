// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Walks a type and marks each bit that holds data. Whatever stays unmarked is
// padding, or the upper bits of a bool.

#include "clang-attrs/TypeLayout.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::lbox;
using llvm::Error;

/// Bounds the work here, and the size of a mask in a manifest.
static constexpr uint64_t MaxElementSize = 16 << 20;

namespace {

class Walker {
public:
  Walker(const ASTContext &Context, TypeLayout &Result)
      : Context(Context), Result(Result) {}

  Error walk(QualType T, uint64_t Offset, bool InUnion);

private:
  Error walkPointer(QualType T, uint64_t Offset, bool InUnion);
  Error walkRecord(const RecordDecl &Record, uint64_t Offset, bool InUnion);

  void markBits(uint64_t First, uint64_t Count) {
    for (uint64_t Bit = First; Bit != First + Count; ++Bit)
      Result.Bits[Bit / 8] |= 1 << Bit % 8;
  }

  uint64_t sizeOf(QualType T) const {
    return Context.getTypeSizeInChars(T).getQuantity();
  }

  const ASTContext &Context;
  TypeLayout &Result;
};

} // namespace

static Error cannotCross(QualType T, const ASTContext &Context,
                         const Twine &Reason) {
  return llvm::createStringError(
      llvm::inconvertibleErrorCode(),
      "'" + T.getAsString(Context.getPrintingPolicy()) + "' " + Reason);
}

Error Walker::walkPointer(QualType T, uint64_t Offset, bool InUnion) {
  if (InUnion)
    return cannotCross(T, Context,
                       "is in a union, where a gate cannot tell whether to "
                       "check it; use a struct, or uintptr_t");
  llvm::lbox::PointerField Field;
  Field.Offset = Offset;
  QualType Target = T->getPointeeType();
  if (Target->isFunctionType())
    Field.Function = spellSignature(Target, Context);
  else if (!Target->isIncompleteType() && Target->isConstantSizeType())
    Field.Size = sizeOf(Target);
  Result.Pointers.push_back(std::move(Field));
  markBits(Offset * 8, Context.getTypeSize(Context.VoidPtrTy));
  return Error::success();
}

Error Walker::walkRecord(const RecordDecl &Record, uint64_t Offset,
                         bool InUnion) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record)) {
    if (!Class->isTriviallyCopyable())
      return cannotCross(Context.getRecordType(Class), Context,
                         "is not trivially copyable; pass its contents in a "
                         "plain struct or a buffer");
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      CharUnits At =
          Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl());
      if (Error E = walk(Base.getType(), Offset + At.getQuantity(), InUnion))
        return E;
    }
  }
  for (const FieldDecl *Field : Record.fields()) {
    uint64_t Bit = Offset * 8 + Layout.getFieldOffset(Field->getFieldIndex());
    if (Field->isUnnamedBitfield() || Field->getType()->isIncompleteArrayType())
      continue;
    if (Field->isBitField())
      markBits(Bit, Field->getBitWidthValue(Context));
    else if (Error E =
                 walk(Field->getType(), Bit / 8, InUnion || Record.isUnion()))
      return E;
  }
  return Error::success();
}

Error Walker::walk(QualType T, uint64_t Offset, bool InUnion) {
  if (const auto *Atomic = T->getAs<AtomicType>())
    return walk(Atomic->getValueType(), Offset, InUnion);
  if (T->isPointerType() || T->isReferenceType())
    return walkPointer(T, Offset, InUnion);
  if (const RecordDecl *Record = T->getAsRecordDecl())
    return walkRecord(*Record, Offset, InUnion);
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T)) {
    QualType Element = Array->getElementType();
    for (uint64_t At = 0; At < sizeOf(T); At += sizeOf(Element))
      if (Error E = walk(Element, Offset + At, InUnion))
        return E;
    return Error::success();
  }

  if (T->isIntegralOrEnumerationType())
    markBits(Offset * 8, Context.getIntWidth(T));
  else if (T->isArithmeticType() || T->isVectorType() || T->isHalfType())
    markBits(Offset * 8, Context.getTypeSize(T));
  else if (!T->isNullPtrType())
    return cannotCross(T, Context,
                       "has a meaning only in its own compartment; pass a "
                       "number that stands for it");
  return Error::success();
}

llvm::Expected<TypeLayout> lbox::layOut(QualType T, const ASTContext &Context,
                                        bool AsBytes) {
  if (T->isVoidType())
    T = Context.CharTy;
  if (T->isIncompleteType() || T->isSizelessType() || !T->isConstantSizeType())
    return cannotCross(T, Context, "has no known size; define it in this file");
  TypeInfoChars Info = Context.getTypeInfoInChars(T);
  if (uint64_t(Info.Width.getQuantity()) > MaxElementSize)
    return cannotCross(T, Context,
                       "is larger than " + Twine(MaxElementSize) +
                           " bytes; pass it as bytes, or in memory from "
                           "lbox_alloc");
  TypeLayout Result;
  Result.Align = Info.Align.getQuantity();
  Result.Bits.resize(Info.Width.getQuantity(), AsBytes ? 0xff : 0);
  if (AsBytes)
    return Result;
  if (Error E = Walker(Context, Result).walk(T, 0, /*InUnion=*/false))
    return E;
  llvm::sort(Result.Pointers,
             [](auto &A, auto &B) { return A.Offset < B.Offset; });
  return Result;
}

llvm::lbox::Layout TypeLayout::toDescriptor() const {
  bool IsDense = llvm::all_of(Bits, [](uint8_t Byte) { return Byte == 0xff; });
  return {Bits.size(), Align, IsDense ? "" : llvm::toHex(Bits), Pointers};
}

std::string lbox::spellType(QualType T) {
  PrintingPolicy Policy{LangOptions()};
  Policy.SuppressTagKeyword = Policy.Bool = true;
  Policy.AnonymousTagLocations = Policy.UseVoidForZeroParams = false;
  Policy.Restrict = true;
  return T.getCanonicalType().getUnqualifiedType().getAsString(Policy);
}

std::string lbox::spellSignature(QualType Function, const ASTContext &Context) {
  SmallVector<std::string> Params;
  if (const auto *Prototype = Function->getAs<FunctionProtoType>()) {
    for (QualType T : Prototype->param_types())
      Params.push_back(spellType(Context.getSignatureParameterType(T)));
    if (Prototype->isVariadic())
      Params.push_back("...");
  }
  return spellType(Function->castAs<FunctionType>()->getReturnType()) + " (" +
         llvm::join(Params, ", ") + ")";
}
