// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A fault value is stored as bytes, since the linker may be the one to write
// the stub that returns it. So it must be a constant that holds no address.

#include "clang-attrs/FaultValue.h"
#include "clang-attrs/ContractParser.h"
#include "clang-attrs/Settings.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;
using namespace clang::lbox;

namespace {

class Flattener {
public:
  Flattener(const ASTContext &Context, QualType T)
      : Context(Context), Bits(Context.getTypeSize(T), 0) {}

  /// Puts \p V at a bit offset. False if it is not plain data.
  bool put(const APValue &V, QualType T, uint64_t At);

  std::string toHex() const {
    std::vector<uint8_t> Bytes(Bits.getBitWidth() / 8);
    llvm::StoreIntToMemory(Bits, Bytes.data(), Bytes.size());
    return llvm::toHex(Bytes);
  }

private:
  bool put(const llvm::APInt &Value, uint64_t At) {
    Bits.insertBits(Value, At);
    return true;
  }
  bool putField(const APValue &V, const FieldDecl &Field, uint64_t At);

  const ASTContext &Context;
  llvm::APInt Bits;
};

} // namespace

bool Flattener::putField(const APValue &V, const FieldDecl &Field,
                         uint64_t At) {
  At += Context.getFieldOffset(&Field);
  if (Field.isUnnamedBitfield())
    return true;
  if (Field.isBitField() && V.isInt())
    return put(V.getInt().extOrTrunc(Field.getBitWidthValue(Context)), At);
  return put(V, Field.getType(), At);
}

bool Flattener::put(const APValue &V, QualType T, uint64_t At) {
  switch (V.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return true;
  case APValue::Int:
    return put(V.getInt(), At);
  case APValue::Float:
    return put(V.getFloat().bitcastToAPInt(), At);
  case APValue::ComplexFloat:
    return put(V.getComplexFloatReal().bitcastToAPInt(), At) &&
           put(V.getComplexFloatImag().bitcastToAPInt(),
               At + Context.getTypeSize(T) / 2);
  case APValue::LValue:
    return !V.getLValueBase() &&
           put(llvm::APInt(64, V.getLValueOffset().getQuantity()), At);
  case APValue::Array: {
    QualType Element = Context.getAsArrayType(T)->getElementType();
    return llvm::all_of(llvm::seq(0U, V.getArraySize()), [&](unsigned I) {
      return put(I < V.getArrayInitializedElts() ? V.getArrayInitializedElt(I)
                                                 : V.getArrayFiller(),
                 Element, At + I * Context.getTypeSize(Element));
    });
  }
  case APValue::Union:
    return !V.getUnionField() ||
           putField(V.getUnionValue(), *V.getUnionField(), At);
  case APValue::Struct:
    return !V.getStructNumBases() &&
           llvm::all_of(
               T->getAsRecordDecl()->fields(), [&](const FieldDecl *Field) {
                 return putField(V.getStructField(Field->getFieldIndex()),
                                 *Field, At);
               });
  default:
    return false;
  }
}

Optional<std::string> lbox::parseFaultValue(Sema &S, const FunctionDecl &F,
                                            const ParsedAttr &A) {
  QualType T = F.getReturnType();
  if (T->isVoidType() != (A.getNumArgs() == 0)) {
    report(S.Diags, A.getLoc(),
           "%0 returns %1, so %2 needs %select{a|no}3 value")
        << &F << T << A << T->isVoidType();
    return None;
  }
  if (T->isVoidType())
    return std::string();

  Expr *Given = argumentOf(S, A);
  if (!Given || Given->containsErrors())
    return None;
  if (!T->isDependentType() && !T->isUndeducedType() && !T->isReferenceType() &&
      !Given->isInstantiationDependent()) {
    ExprResult Converted = S.PerformCopyInitialization(
        InitializedEntity::InitializeResult(A.getLoc(), T), A.getLoc(), Given);
    if (!Converted.isUsable())
      return None;
    Expr::EvalResult Result;
    Flattener Value(S.Context, T);
    // C++'s rules evaluate a struct; C's leave a compound literal as it is.
    const auto *Literal =
        dyn_cast<CompoundLiteralExpr>(Converted.get()->IgnoreParenImpCasts());
    const Expr *E = Literal && T->isRecordType() ? Literal->getInitializer()
                                                 : Converted.get();
    if (E->EvaluateAsConstantExpr(Result, S.Context) &&
        Value.put(Result.Val, T, 0))
      return Value.toHex();
  }
  report(S.Diags, Given->getExprLoc(),
         "the value of %0 must be a constant of a known type that holds no "
         "address")
      << A << Given->getSourceRange();
  return None;
}
