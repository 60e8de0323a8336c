// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A wrong guess would send the library memory that it was not meant to see, or
// lose what it writes. So nothing that may be written is decided here, unless
// its size is in its type.

#include "clang-attrs/Draft.h"
#include "clang-attrs/ContractParser.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/TypeLayout.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace clang::lbox;

static std::string undecided(const Twine &Choices) {
  return ("LBOX_UNDECIDED(\"" + Choices + "\")").str();
}

/// The struct that \p Pointer points to, or the name that stands for void in
/// it.
static const NamedDecl *objectOf(QualType Pointer) {
  if (!findMisfit(Pointer, 0).empty())
    return nullptr;
  QualType Target = Pointer->getPointeeType();
  if (const RecordDecl *Record = Target->getAsRecordDecl())
    return Record->getCanonicalDecl();
  for (QualType T : {Target, Pointer})
    if (const auto *Name = T->getAs<TypedefType>();
        Name && Target->isVoidType())
      return Name->getDecl();
  return nullptr;
}

Drafter::Drafter(const ASTContext &Context, bool NamesObjects)
    : Context(Context), NamesObjects(NamesObjects) {
  forEachDeclaration(
      *Context.getTranslationUnitDecl(), [&](const DeclaratorDecl &D) {
        const auto *F = dyn_cast<FunctionDecl>(&D);
        // One that takes an object may return a part of it.
        if (F && !F->isDefined() && objectOf(F->getReturnType()) &&
            llvm::none_of(F->parameters(),
                          [](const auto *P) { return objectOf(P->getType()); }))
          Allocated.insert(objectOf(F->getReturnType()));
      });
}

bool Drafter::canDraft(const FunctionDecl &F) {
  return F.getIdentifier() && F.isExternallyVisible() && !F.isDefined() &&
         !F.isImplicit() && !isa<CXXMethodDecl>(F) && !F.isInStdNamespace() &&
         F.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
         allMarks(F).empty();
}

/// Only the library can have made such an object, so its address crosses as it
/// is.
static bool isOpaque(QualType Target) {
  return Target->isRecordType() && Target->isIncompleteType();
}

bool Drafter::isLibrarys(QualType Pointer) const {
  return objectOf(Pointer) && (isOpaque(Pointer->getPointeeType()) ||
                               Allocated.contains(objectOf(Pointer)));
}

static std::string nameOf(const FunctionDecl &F, unsigned Index) {
  for (const FunctionDecl *Each : F.redecls())
    if (Index < Each->getNumParams() &&
        Each->getParamDecl(Index)->getIdentifier())
      return Each->getParamDecl(Index)->getName().str();
  return "arg" + std::to_string(Index + 1);
}

static bool isInteger(const FunctionDecl &F, unsigned Index) {
  return Index < F.getNumParams() &&
         isCounter(F.getParamDecl(Index)->getType(), F.getASTContext()) &&
         !F.getParamDecl(Index)->getType()->isEnumeralType();
}

static bool looksLikeLength(const FunctionDecl &F, unsigned Index) {
  static const llvm::Regex Length(
      "^(n|num|nb.*|.*(len|length|size|count|bytes))$",
      llvm::Regex::IgnoreCase);
  return isInteger(F, Index) && Length.match(nameOf(F, Index));
}

/// The parameter after this one, if that is surely its length. A second length,
/// as fwrite has, or the length of what follows, leaves it in doubt.
static std::string lengthOf(const FunctionDecl &F, unsigned Index) {
  QualType Target = F.getParamDecl(Index)->getType()->getPointeeType();
  bool IsBytes = Target->isVoidType() || Target->isCharType();
  if (!looksLikeLength(F, Index + 1) || looksLikeLength(F, Index + 2) ||
      (isInteger(F, Index + 2) && nameOf(F, Index + 1) == "size") ||
      (Index && looksLikeLength(F, Index - 1) &&
       !(Index > 1 && F.getParamDecl(Index - 2)->getType()->isPointerType())))
    return "";
  // The size of wider elements may be in bytes.
  std::string Name = nameOf(F, Index + 1);
  bool IsCount = Name == "n" || StringRef(Name).endswith_insensitive("count");
  return IsBytes || IsCount ? Name : "";
}

static bool isPlainChar(QualType T) {
  return T->isSpecificBuiltinType(BuiltinType::Char_U) ||
         T->isSpecificBuiltinType(BuiltinType::Char_S);
}

static std::string choicesForCallers(QualType T, const ASTContext &Context) {
  std::string Choices = "LBOX_RESIDENT if only the library looks inside; else ";
  if (!expectedToOptional(layOut(T, Context)))
    return Choices +
           "use it only in entries of your own, as it cannot be copied";
  Choices +=
      T.isConstQualified() ? "LBOX_IN(1)" : "LBOX_INOUT(1) or LBOX_OUT(1)";
  SmallVector<StringRef> Pointers;
  for (const FieldDecl *Field : T->getAsRecordDecl()->fields())
    if (Field->getType()->isPointerType())
      Pointers.push_back(Field->getName());
  return Choices + (Pointers.empty()
                        ? ""
                        : ", with an LBOX_MEMBER_ mark for each of " +
                              llvm::join(Pointers, ", "));
}

std::string Drafter::markObject(QualType Pointer) {
  QualType Target = Pointer->getPointeeType();
  if (isOpaque(Target))
    return "";
  bool IsMadeInside = isLibrarys(Pointer);
  std::string Mark = undecided(
      !IsMadeInside ? choicesForCallers(Target, Context)
      : Target->isVoidType()
          ? "no mark if this is always the library's own object"
          : "no mark if this is always the library's own object; then read it "
            "only through entries, since nothing checks what it holds");
  if (!NamesObjects)
    return Mark;
  const auto *Alias = Target->getAs<TypedefType>();
  const NamedDecl *Named = Alias ? Alias->getDecl() : objectOf(Pointer);
  std::string Macro =
      (Target.isConstQualified() && !IsMadeInside ? "CONST_" : "") +
      Named->getName().upper() + "_CONTRACT";
  return Objects.insert({Macro, Mark}).first->second == Mark ? Macro : Mark;
}

std::string Drafter::markParameter(const FunctionDecl &F, unsigned Index) {
  const ParmVarDecl &Param = *F.getParamDecl(Index);
  QualType Target = Param.getType()->getPointeeType();
  if (!findMisfit(Param.getType(), 0).empty())
    return "";
  if (isLibrarys(Param.getType()))
    return markObject(Param.getType());
  bool IsConst = Target.isConstQualified();
  if (const auto *Array =
          Context.getAsConstantArrayType(Param.getOriginalType()))
    return (IsConst ? "LBOX_IN(" : "LBOX_INOUT(") +
           llvm::toString(Array->getSize(), 10, false) + ")";

  std::string Length = lengthOf(F, Index);
  if (Target->isPointerType()) {
    if (!Target->getPointeeType()->isCharType())
      return undecided("LBOX_OUT(1) if the library stores a pointer to its own "
                       "object; LBOX_RETURNS(n) for a copy of what it stores");
    return undecided("LBOX_STRING_ARRAY(n) or LBOX_STRING_LIST if it is read; "
                     "LBOX_RETURNS_STRING or LBOX_RETURNS_INTO(p) if written");
  }
  if (Target->isRecordType() && Length.empty())
    return markObject(Param.getType());
  if (IsConst && !Length.empty()) {
    bool MayBeNegative =
        isPlainChar(Target) &&
        F.getParamDecl(Index + 1)->getType()->isSignedIntegerType();
    return (MayBeNegative ? "LBOX_TEXT(" : "LBOX_IN(") + Length + ")";
  }
  // An unnamed integer may be a length too.
  bool MayHaveLength =
      llvm::any_of(llvm::seq(0U, F.getNumParams()), [&](unsigned I) {
        return looksLikeLength(F, I) ||
               (I == Index + 1 && isInteger(F, I) &&
                StringRef(nameOf(F, I)).startswith("arg"));
      });
  if (IsConst && isPlainChar(Target) && !MayHaveLength)
    return "LBOX_STRING";

  bool IsBytes = Target->isVoidType() || Target->isCharType();
  bool IsSized = !Length.empty();
  if (!IsSized && IsBytes && Index + 1 != F.getNumParams())
    if (QualType Next = F.getParamDecl(Index + 1)->getType()->getPointeeType();
        !Next.isNull() && isCounter(Next, Context) && !Next->isCharType())
      Length = "*" + nameOf(F, Index + 1);
  if (Length.empty())
    Length = IsBytes ? "n" : "1";
  Length = "(" + Length + ")";
  std::string Choices = "LBOX_IN" + Length;
  if (!IsConst)
    Choices = "LBOX_OUT" + Length + ", LBOX_INOUT" + Length + " or " + Choices;
  if (Target->isCharType() && !IsSized)
    Choices += "; LBOX_STRING";
  if (Target->isVoidType() && !IsSized)
    Choices += "; LBOX_HANDLE if it is only passed back; LBOX_RETURNED if the "
               "library allocated it";
  return undecided(Choices);
}

std::string Drafter::markResult(const FunctionDecl &F) {
  QualType Target = F.getReturnType()->getPointeeType();
  if (!findMisfit(F.getReturnType(), 0).empty())
    return "";
  if (isLibrarys(F.getReturnType()))
    return markObject(F.getReturnType());
  if (isPlainChar(Target) && Target.isConstQualified() &&
      llvm::none_of(F.parameters(), [&](const ParmVarDecl *P) {
        return P->getType()->isPointerType() && !isLibrarys(P->getType());
      }))
    return "LBOX_RETURNS_STRING";
  return undecided(
      Twine(Target->isCharType() ? "LBOX_RETURNS_STRING or " : "") +
      "LBOX_RETURNS(n), with LBOX_MALLOCED if the caller calls free; "
      "LBOX_RETURNS_INTO(p) if it points into an argument; no mark if the "
      "caller only passes it back");
}

/// These belong to the caller's libc, and mean nothing to another's.
static StringRef findForeignType(const FunctionDecl &F) {
  for (const ParmVarDecl *Param : F.parameters()) {
    for (QualType T = Param->getOriginalType();
         const auto *Name = T->getAs<TypedefType>(); T = Name->desugar())
      if (Name->getDecl() == F.getASTContext().getBuiltinVaListDecl())
        return "a va_list";
    QualType Target = Param->getType()->getPointeeType();
    if (!Target.isNull() && spellType(Target) == "_IO_FILE")
      return "a FILE";
  }
  return "";
}

static llvm::Error checkCanCross(const FunctionDecl &F) {
  auto Refuse = [](const Twine &Reason) {
    return llvm::createStringError(llvm::inconvertibleErrorCode(), Reason);
  };
  if (!F.hasPrototype())
    return Refuse("it has no prototype");
  if (StringRef Foreign = findForeignType(F); !Foreign.empty())
    return Refuse("it takes " + Foreign +
                  ", which cannot cross; call it from an entry of your own");
  for (const ParmVarDecl *Param : F.parameters())
    if (llvm::Error E = layOut(Param->getType(), F.getASTContext()).takeError())
      return E;
  return layOut(F.getReturnType(), F.getASTContext()).takeError();
}

llvm::Expected<std::string> Drafter::draft(const FunctionDecl &F) {
  if (llvm::Error E = checkCanCross(F))
    return E;
  auto Declare = [&](QualType T, const Twine &Name) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    T.print(OS, Context.getPrintingPolicy(), Name);
    return Text;
  };

  SmallVector<std::string> Params;
  for (unsigned I = 0; I != F.getNumParams(); ++I) {
    const ParmVarDecl &Param = *F.getParamDecl(I);
    Params.push_back(Declare(Param.getOriginalType()->isVariablyModifiedType()
                                 ? Param.getType()
                                 : Param.getOriginalType(),
                             nameOf(F, I)));
    if (std::string Mark = markParameter(F, I); !Mark.empty())
      Params.back() += " " + Mark;
  }
  if (F.isVariadic() || Params.empty())
    Params.push_back(F.isVariadic() ? "..." : "void");

  std::string Name = F.getName().str(), List = llvm::join(Params, ", ");
  if (F.getIdentifier()->hasMacroDefinition())
    Name = "(" + Name + ")";
  if (Name.size() + List.size() > 70)
    List = "\n    " + llvm::join(Params, ",\n    ");
  bool IsNoexcept = Context.getLangOpts().CPlusPlus &&
                    F.getExceptionSpecType() != EST_None &&
                    F.getExceptionSpecType() != EST_NoThrow &&
                    F.getType()->castAs<FunctionProtoType>()->isNothrow();
  std::string Result = markResult(F);
  return (Result.empty() ? "" : " " + Result) + "\n" +
         Declare(F.getReturnType(),
                 Name + "(" + List + ")" + (IsNoexcept ? " noexcept" : "")) +
         ";";
}

std::string Drafter::defineObjects() const {
  std::string Text;
  for (const auto &[Macro, Mark] : Objects)
    Text += (Twine("#define ") + Macro + " " + Mark + "\n").str();
  return Text;
}
