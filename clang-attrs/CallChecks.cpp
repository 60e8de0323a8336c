// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Rejects calls that are certain to fail at the gate or just behind it. This is
// a courtesy: what it cannot prove is stopped when the program runs.

#include "abi/gate.h"
#include "clang-attrs/Checks.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace clang::lbox;
using llvm::lbox::Root;

static StringRef describeTarget(const Expr *Pointer);

/// The kind of root memory that \p Object is certain to be, if any.
static StringRef describeObject(const Expr *Object) {
  Object = Object->IgnoreParenCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Object)) {
    if (!isa<FieldDecl>(Member->getMemberDecl()) ||
        Member->getMemberDecl()->getType()->isReferenceType())
      return "";
    return Member->isArrow() ? describeTarget(Member->getBase())
                             : describeObject(Member->getBase());
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object))
    return describeTarget(Element->getBase());
  if (isa<StringLiteral, PredefinedExpr, CompoundLiteralExpr>(Object))
    return "a literal";
  if (Object->isPRValue())
    return "a temporary";

  const auto *Reference = dyn_cast<DeclRefExpr>(Object);
  const auto *V = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  if (!V || V->getType()->isReferenceType())
    return "";
  if (V->hasLocalStorage())
    return "a local variable";
  StringRef Owner = ownerOf(*V);
  bool IsRoots = Owner.empty() ? V->hasDefinition() : Owner == Root;
  return IsRoots ? "a global variable" : "";
}

/// The same for what \p Pointer points to.
static StringRef describeTarget(const Expr *Pointer) {
  Pointer = Pointer->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(Pointer)) {
    if (Cast->getCastKind() == CK_ArrayToPointerDecay)
      return describeObject(Cast->getSubExpr());
    bool KeepsTarget = Cast->getCastKind() != CK_LValueToRValue &&
                       Cast->getSubExpr()->getType()->isPointerType();
    return KeepsTarget ? describeTarget(Cast->getSubExpr()) : "";
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Pointer))
    if (Unary->getOpcode() == UO_AddrOf)
      return describeObject(Unary->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(Pointer))
    if (Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType())
      return describeTarget(Sum->getLHS());
  return "";
}

static StringRef describeSent(const Expr *Value, QualType As) {
  if (As->isReferenceType())
    return describeObject(Value);
  return As->isPointerType() ? describeTarget(Value) : "";
}

/// The function that \p Value names, if it is defined in this file.
static const FunctionDecl *findNamedFunction(const Expr *Value) {
  Value = Value->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Value))
    Value = Unary->getSubExpr()->IgnoreParens();
  const auto *Reference = dyn_cast<DeclRefExpr>(Value);
  const auto *F =
      Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
  return F && F->isDefined() ? F : nullptr;
}

namespace {

class CallChecker {
public:
  CallChecker(const FunctionDecl &F, StringRef Compartment)
      : F(F), Compartment(Compartment),
        Diags(F.getASTContext().getDiagnostics()) {}

  void visit(const Stmt *S);

private:
  const FunctionDecl *findCrossing(const Stmt *S) const;
  void checkArgument(const FunctionDecl &Callee, unsigned Index,
                     const Expr *Argument);
  void checkVariableArguments(const FunctionDecl &Callee, const CallExpr &Call);

  const FunctionDecl &F;
  StringRef Compartment;
  DiagnosticsEngine &Diags;
};

} // namespace

/// The entry of another compartment that \p S calls, if it does.
const FunctionDecl *CallChecker::findCrossing(const Stmt *S) const {
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !isEntry(*Callee))
    return nullptr;
  StringRef Owner = ownerOf(*Callee);
  return Owner.empty() || Owner == Compartment ? nullptr : Callee;
}

void CallChecker::checkArgument(const FunctionDecl &Callee, unsigned Index,
                                const Expr *Argument) {
  QualType T = Callee.getParamDecl(Index)->getType();
  StringRef Receiver = ownerOf(Callee);
  if (T->isFunctionPointerType()) {
    const FunctionDecl *Passed = findNamedFunction(Argument);
    if (Passed && Receiver != Root &&
        !(isEntry(*Passed) && (ownerOf(*Passed) == Receiver ||
                               is_contained(callersOf(*Passed), Receiver))) &&
        ownerOf(*Passed) != Receiver)
      report(Diags, Argument->getExprLoc(),
             "%0 is passed to compartment '%1', which may not call it; add "
             "LBOX_CALLBACK(\"%1\"), or LBOX_ENTRY(\"%1\") to run it there")
          << Passed << Receiver << Argument->getSourceRange();
    return;
  }

  if (Compartment != Root || contractOf(Callee, Index))
    return;
  StringRef Memory = describeSent(Argument, T);
  if (Memory.empty())
    return;
  QualType Target = T->getPointeeType();
  StringRef Remedy = !Target.isConstQualified() ? "LBOX_OUT(n) or LBOX_INOUT(n)"
                     : Target->isCharType()     ? "LBOX_IN(n) or LBOX_STRING"
                                                : "LBOX_IN(n)";
  report(Diags, Argument->getExprLoc(),
         "%0 of the root is passed to %1 in compartment '%2', which cannot "
         "reach it; add %3 to %4, or pass memory from lbox_alloc")
      << Memory << &Callee << Receiver << Remedy
      << describeParameter(Callee, Index) << Argument->getSourceRange();
}

/// No contract can speak for a variable argument, so it must be a plain scalar.
void CallChecker::checkVariableArguments(const FunctionDecl &Callee,
                                         const CallExpr &Call) {
  uint64_t Words = 0;
  for (const Expr *Argument :
       llvm::drop_begin(Call.arguments(), Callee.getNumParams())) {
    QualType T = Argument->getType();
    uint64_t Bits = F.getASTContext().getTypeSize(T);
    Words += llvm::divideCeil(Bits, 64);
    StringRef Memory = Compartment == Root ? describeSent(Argument, T) : "";
    if (!T->isScalarType() || T->isAnyComplexType() ||
        T->isFunctionPointerType() || Bits > 128)
      report(Diags, Argument->getExprLoc(),
             "a variable argument of type %0 cannot cross a gate; make it a "
             "named parameter of %1")
          << T << &Callee;
    else if (!Memory.empty())
      report(Diags, Argument->getExprLoc(),
             "%0 of the root is a variable argument of %1, which cannot reach "
             "it; pass memory "
             "from lbox_alloc, or make it a named parameter with a contract")
          << Memory << &Callee;
  }
  if (Words > LBOX_VARIADIC_WORDS)
    report(Diags, Call.getExprLoc(),
           "the variable arguments of %0 take %1 words, and a gate passes at "
           "most %2")
        << &Callee << unsigned(Words) << LBOX_VARIADIC_WORDS;
}

void CallChecker::visit(const Stmt *S) {
  // A lambda is a function of its own, and sizeof calls nothing.
  if (!S || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(S))
    return;
  if (const FunctionDecl *Callee = findCrossing(S)) {
    const auto *Call = cast<CallExpr>(S);
    for (unsigned I = 0; I < Call->getNumArgs() && I < Callee->getNumParams();
         ++I)
      checkArgument(*Callee, I, Call->getArg(I));
    if (Callee->isVariadic() && Call->getNumArgs() >= Callee->getNumParams())
      checkVariableArguments(*Callee, *Call);
  }

  const auto *Return = dyn_cast<ReturnStmt>(S);
  if (Return && Return->getRetValue() && Compartment == Root && isEntry(F) &&
      detailMarks(F, None).empty())
    if (StringRef Memory =
            describeSent(Return->getRetValue(), F.getReturnType());
        !Memory.empty())
      report(Diags, Return->getRetValue()->getExprLoc(),
             "%0 returns %1 of the root to a compartment, which cannot reach "
             "it; add LBOX_RETURNS(n) or LBOX_RETURNS_STRING, or use memory "
             "from lbox_alloc")
          << &F << Memory;

  const auto *Attributed = dyn_cast<AttributedStmt>(S);
  if (Attributed && hasSpecificAttr<MustTailAttr>(Attributed->getAttrs()))
    if (const auto *Tail = dyn_cast<ReturnStmt>(Attributed->getSubStmt()))
      if (const FunctionDecl *Callee =
              findCrossing(Tail->getRetValue()->IgnoreParenImpCasts()))
        report(Diags, Tail->getReturnLoc(),
               "a call to %0 crosses a gate, so it cannot be a tail call; "
               "remove 'musttail'")
            << Callee;

  for (const Stmt *Child : S->children())
    visit(Child);
}

void lbox::checkCalls(const FunctionDecl &F, StringRef Compartment) {
  CallChecker(F, Compartment).visit(F.getBody());
}
