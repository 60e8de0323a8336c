// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A mark is stored as words in a swift_attr. We cannot add a class of
// attribute, and that one is a plain string that templates and precompiled
// headers carry and that code generation ignores.

#include "clang-attrs/Marks.h"
#include "abi/image.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::lbox;
using llvm::lbox::Root;

static constexpr llvm::StringLiteral Prefix = "lbox ";

static std::vector<std::pair<Decl *, Attr *>> Added;

static uint64_t toNumber(StringRef Digits) {
  uint64_t Value = 0;
  Digits.getAsInteger(10, Value);
  return Value;
}

void lbox::addMark(Decl &D, MarkKind Kind, ArrayRef<std::string> Arguments,
                   SourceRange Range) {
  std::string Text = Prefix.str() + llvm::utostr(unsigned(Kind)) + " " +
                     llvm::join(Arguments, " ");
  Added.push_back(
      {&D, SwiftAttrAttr::CreateImplicit(D.getASTContext(), Text, Range)});
  D.addAttr(Added.back().second);
}

SmallVector<SourceLocation, 0> lbox::takeDroppedMarks() {
  SmallVector<SourceLocation, 0> Dropped;
  for (auto [D, A] : std::exchange(Added, {}))
    if (!D->isInvalidDecl() && !llvm::is_contained(D->attrs(), A))
      Dropped.push_back(A->getLocation());
  return Dropped;
}

SmallVector<Mark, 0> lbox::marksOn(const Decl &D) {
  SmallVector<Mark, 0> Marks;
  for (const auto *A : D.specific_attrs<SwiftAttrAttr>()) {
    StringRef Text = A->getAttribute();
    if (!A->isImplicit() || A->isInherited() || !Text.consume_front(Prefix))
      continue;
    auto [Kind, Arguments] = Text.split(' ');
    Marks.push_back({MarkKind(toNumber(Kind)), {}, A->getLocation()});
    Arguments.split(Marks.back().Arguments, ' ');
  }
  return Marks;
}

/// An instance of a template has only the marks of the declaration that defines
/// it.
static const Decl *patternOf(const Decl &D) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    return F->getTemplateInstantiationPattern();
  const auto *V = dyn_cast<VarDecl>(&D);
  return V ? V->getTemplateInstantiationPattern() : nullptr;
}

/// Oldest first, with those of its template.
static SmallVector<const Decl *> declarationsOf(const Decl &D) {
  SmallVector<const Decl *> All;
  for (const Decl *Each : {&D, patternOf(D)})
    for (const Decl *R = Each ? Each->getMostRecentDecl() : nullptr; R;
         R = R->getPreviousDecl())
      All.push_back(R);
  std::reverse(All.begin(), All.end());
  return All;
}

SmallVector<Mark, 0> lbox::allMarks(const Decl &D) {
  SmallVector<Mark, 0> Marks;
  for (const Decl *Each : declarationsOf(D))
    Marks.append(marksOn(*Each));
  return Marks;
}

SmallVector<Mark, 0> lbox::allMarks(const Decl &D, MarkKind Kind) {
  SmallVector<Mark, 0> Marks = allMarks(D);
  llvm::erase_if(Marks, [&](const Mark &M) { return M.Kind != Kind; });
  return Marks;
}

std::vector<std::string> Contract::encode() const {
  std::vector<std::string> Words = {llvm::utostr(Copy), llvm::utostr(Constant)};
  for (unsigned Factor : Factors)
    Words.push_back(llvm::utostr(Factor));
  if (Pointee)
    Words.push_back("*" + llvm::utostr(*Pointee));
  return Words;
}

Contract Contract::decode(const Mark &M) {
  Contract C;
  C.Copy = toNumber(M.Arguments[0]);
  C.Constant = toNumber(M.Arguments[1]);
  for (StringRef Word : drop_begin(M.Arguments, 2)) {
    if (Word.consume_front("*"))
      C.Pointee = toNumber(Word);
    else
      C.Factors.push_back(toNumber(Word));
  }
  return C;
}

static SmallVector<WrittenDetails, 0>
marksByDeclaration(const FunctionDecl &F, Optional<unsigned> Param,
                   MarkKind Kind) {
  SmallVector<WrittenDetails, 0> All;
  for (const Decl *D : declarationsOf(F)) {
    const auto *Each = cast<FunctionDecl>(D);
    if (Each->getNumParams() != F.getNumParams())
      continue;
    SmallVector<Mark, 0> Marks =
        marksOn(Param ? *Each->getParamDecl(*Param) : *D);
    llvm::erase_if(Marks, [&](const Mark &M) { return M.Kind != Kind; });
    if (!Marks.empty())
      All.push_back({Each, std::move(Marks)});
  }
  return All;
}

SmallVector<Mark, 0> lbox::contractMarks(const FunctionDecl &F,
                                         unsigned Param) {
  SmallVector<Mark, 0> Marks;
  for (const auto &Each : marksByDeclaration(F, Param, MarkKind::Contract))
    Marks.append(Each.Marks);
  return Marks;
}

SmallVector<WrittenDetails, 0> lbox::detailMarks(const FunctionDecl &F,
                                                 Optional<unsigned> Param) {
  return marksByDeclaration(F, Param, MarkKind::Detail);
}

Optional<Contract> lbox::contractOf(const FunctionDecl &F, unsigned Param) {
  if (auto Written = contractMarks(F, Param); !Written.empty())
    return Contract::decode(Written.front());
  QualType Stored = F.getParamDecl(Param)->getType()->getPointeeType();
  for (const WrittenDetails &Each : detailMarks(F, Param))
    for (const Mark &M : Each.Marks)
      if (M.Arguments[0].startswith("RETURNS") && !Stored.isNull() &&
          Stored->isPointerType() && !Stored.isConstQualified())
        return Contract{LBOX_COPY_OUT, 1, {}, None};
  for (unsigned Other = 0; Other != F.getNumParams(); ++Other)
    for (const Mark &M : contractMarks(F, Other)) {
      if (Contract::decode(M).Pointee != Param)
        continue;
      Contract Implied;
      Implied.Copy = LBOX_COPY_IN;
      if (!F.getParamDecl(Param)
               ->getType()
               ->getPointeeType()
               .isConstQualified())
        Implied.Copy |= LBOX_COPY_OUT;
      return Implied;
    }
  return None;
}

/// A callback belongs where it is defined. A file that only declares it takes
/// it for the root's if the file is the root's or a caller's; any other file
/// has no use for it, or leaves the question to the linker.
static StringRef ownerOfCallback(const FunctionDecl &F, ArrayRef<Mark> Marks) {
  StringRef Home = settings().Home;
  if (F.isDefined())
    return Home;
  auto NamesHome = [&](const Mark &M) {
    return is_contained(M.Arguments, Home);
  };
  return Home == Root || any_of(Marks, NamesHome) ? StringRef(Root) : "";
}

static bool hasKind(ArrayRef<Mark> Marks, MarkKind Kind) {
  return any_of(Marks, [&](const Mark &M) { return M.Kind == Kind; });
}

StringRef lbox::ownerOf(const Decl &D) {
  SmallVector<Mark, 0> Marks = allMarks(D);
  for (const Mark &M : Marks)
    if (M.Kind == MarkKind::Compartment || M.Kind == MarkKind::Entry)
      return M.Arguments[0];
  if (hasKind(Marks, MarkKind::Callback))
    return ownerOfCallback(cast<FunctionDecl>(D), Marks);
  const DeclContext *Function = D.getParentFunctionOrMethod();
  if (!Function || (D.getIdentifierNamespace() & Decl::IDNS_LocalExtern))
    return "";
  return ownerOf(*cast<Decl>(Function));
}

bool lbox::isEntry(const FunctionDecl &F) {
  SmallVector<Mark, 0> Marks = allMarks(F);
  return hasKind(Marks, MarkKind::Entry) || hasKind(Marks, MarkKind::Callback);
}

std::vector<std::string> lbox::callersOf(const FunctionDecl &F) {
  StringRef Owner = ownerOf(F);
  std::vector<std::string> Callers;
  for (const Mark &M : allMarks(F))
    if (M.Kind == MarkKind::Callers || M.Kind == MarkKind::Callback)
      for (StringRef Name : M.Arguments)
        if (Name != Root && Name != Owner && !is_contained(Callers, Name))
          Callers.push_back(Name.str());
  llvm::sort(Callers);
  return Callers;
}

bool lbox::onlyRootCalls(const FunctionDecl &F) {
  return ownerOf(F) != Root && callersOf(F).empty();
}

static void visit(const Decl &D,
                  llvm::function_ref<void(const DeclaratorDecl &)> Visit) {
  auto VisitInstances = [&](const auto *Template) {
    if (Template && Template->isCanonicalDecl())
      for (const auto *Instance : Template->specializations())
        if (Instance->getTemplateSpecializationKind() !=
            TSK_ExplicitSpecialization)
          visit(*Instance, Visit);
  };
  VisitInstances(dyn_cast<FunctionTemplateDecl>(&D));
  VisitInstances(dyn_cast<ClassTemplateDecl>(&D));
  VisitInstances(dyn_cast<VarTemplateDecl>(&D));
  if (const auto *Friend = dyn_cast<FriendDecl>(&D))
    if (Friend->getFriendDecl())
      visit(*Friend->getFriendDecl(), Visit);

  if (D.isInvalidDecl() || D.isTemplated())
    return;
  if (isa<FunctionDecl, VarDecl>(D))
    Visit(cast<DeclaratorDecl>(D));
  if (const auto *Inner = dyn_cast<DeclContext>(&D))
    forEachDeclaration(*Inner, Visit);
}

void lbox::forEachDeclaration(
    const DeclContext &Context,
    llvm::function_ref<void(const DeclaratorDecl &)> Visit) {
  for (const Decl *D : Context.decls())
    visit(*D, Visit);
}
