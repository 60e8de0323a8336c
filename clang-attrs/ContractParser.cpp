// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A count is a product of constants and integer parameters, or *parameter. No
// other expression is allowed, since the linker must evaluate it without the
// source.

#include "clang-attrs/ContractParser.h"
#include "abi/image.h"
#include "clang-attrs/Settings.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::lbox;

namespace {

class CountParser {
public:
  CountParser(Sema &S, const ParmVarDecl &Buffer, Contract &Result)
      : S(S), Buffer(Buffer), Result(Result) {}

  bool parse(const Expr *E);

private:
  bool parseFactor(const Expr *E);
  const ParmVarDecl *asParameter(const Expr *E) const;

  Sema &S;
  const ParmVarDecl &Buffer;
  Contract &Result;
};

} // namespace

bool lbox::isCounter(QualType T, const ASTContext &Context) {
  return T->isIntegralOrEnumerationType() && !T->isBooleanType() &&
         Context.getTypeSize(T) <= 64 && !T->isBitIntType();
}

/// Another parameter of the same list, if that is all that \p E is.
const ParmVarDecl *CountParser::asParameter(const Expr *E) const {
  const auto *Reference = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  const auto *Param =
      Reference ? dyn_cast<ParmVarDecl>(Reference->getDecl()) : nullptr;
  bool IsSibling = Param && Param != &Buffer &&
                   Param->getFunctionScopeDepth() + 1 ==
                       S.getCurScope()->getFunctionPrototypeDepth();
  return IsSibling ? Param : nullptr;
}

bool CountParser::parseFactor(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const ParmVarDecl *Param = asParameter(E);
      Param && isCounter(Param->getType(), S.Context)) {
    Result.Factors.push_back(Param->getFunctionScopeIndex());
    return true;
  }

  if (auto Value =
          E->isValueDependent() ? None : E->getIntegerConstantExpr(S.Context)) {
    bool Overflowed = false;
    Result.Constant = llvm::SaturatingMultiply(
        Result.Constant, Value->getLimitedValue(), &Overflowed);
    if (!Value->isNegative() && !Overflowed && Result.Constant <= INT64_MAX)
      return true;
    report(S.Diags, E->getExprLoc(), "the count is negative or too large")
        << E->getSourceRange();
    return false;
  }

  const auto *Product = dyn_cast<BinaryOperator>(E);
  if (Product && Product->getOpcode() == BO_Mul)
    return parseFactor(Product->getLHS()) && parseFactor(Product->getRHS());
  report(
      S.Diags, E->getExprLoc(),
      "a count must be a constant, an integer parameter, a product of those, "
      "or '*p' for a parameter 'p' that points to an integer")
      << E->getSourceRange();
  return false;
}

bool CountParser::parse(const Expr *E) {
  const auto *Unary = dyn_cast<UnaryOperator>(E->IgnoreParenImpCasts());
  if (Unary && Unary->getOpcode() == UO_Deref &&
      isCounter(Unary->getType(), S.Context))
    if (const ParmVarDecl *Param = asParameter(Unary->getSubExpr())) {
      Result.Pointee = Param->getFunctionScopeIndex();
      return true;
    }
  return parseFactor(E);
}

/// The parser hands over a lone identifier without looking it up.
Expr *lbox::argumentOf(Sema &S, const ParsedAttr &A, unsigned Index) {
  if (A.isArgExpr(Index))
    return A.getArgAsExpr(Index);
  CXXScopeSpec NoScope;
  UnqualifiedId Name;
  Name.setIdentifier(A.getArgAsIdent(Index)->Ident,
                     A.getArgAsIdent(Index)->Loc);
  ExprResult E = S.CorrectDelayedTyposInExpr(
      S.ActOnIdExpression(S.getCurScope(), NoScope, {}, Name,
                          /*HasTrailingLParen=*/false,
                          /*IsAddressOfOperand=*/false));
  return E.isUsable() ? E.get() : nullptr;
}

StringRef lbox::findMisfit(QualType T, unsigned Copy) {
  if (T->isDependentType())
    return "";
  QualType Element = T->getPointeeType();
  if (!(T->isPointerType() || T->isReferenceType()) ||
      Element->isFunctionType())
    return "a pointer to data";
  if ((Copy & LBOX_COPY_STRING) && !Element->isCharType())
    return "a pointer to char";
  if ((Copy & LBOX_COPY_TEXT) && !Element->isCharType() &&
      !Element->isVoidType())
    return "a pointer to char or void";
  if ((Copy & OfStrings) &&
      !(Element->isPointerType() && Element->getPointeeType()->isCharType()))
    return "a pointer to pointers to char";
  if ((Copy & LBOX_COPY_RESIDENT) && Element->isVoidType())
    return "a pointer to the object's own type";
  if ((Copy & LBOX_COPY_OUT) && Element.isConstQualified())
    return "a pointer to memory that may be written";
  return "";
}

Optional<Contract> lbox::parseContract(Sema &S, const ParmVarDecl &Param,
                                       const ParsedAttr &A, unsigned Copy) {
  if (StringRef Wanted = findMisfit(Param.getType(), Copy); !Wanted.empty()) {
    report(S.Diags, A.getLoc(), "%0 needs %1, not %2")
        << A << Wanted << Param.getType();
    return None;
  }
  Contract Result;
  Result.Copy = Copy;
  if (!A.getNumArgs())
    return Result;
  const Expr *Count = argumentOf(S, A);
  if (!Count || Count->containsErrors() ||
      !CountParser(S, Param, Result).parse(Count))
    return None;
  if ((Copy & LBOX_COPY_TEXT) &&
      (Result.Factors.size() != 1 || Result.Constant != 1)) {
    report(S.Diags, Count->getExprLoc(),
           "the count of %0 must be one integer parameter")
        << A;
    return None;
  }
  llvm::sort(Result.Factors);
  return Result;
}
