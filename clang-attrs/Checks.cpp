// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Checks that the declarations of each marked function or variable agree, and
// that every entry has a signature that can cross.

#include "clang-attrs/Checks.h"
#include "abi/image.h"
#include "clang-attrs/ContractParser.h"
#include "clang-attrs/Details.h"
#include "clang-attrs/Hooks.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Names.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;
using namespace clang::lbox;

std::string lbox::describeParameter(const FunctionDecl &F, unsigned Index) {
  for (const FunctionDecl *Each : F.redecls())
    if (Index < Each->getNumParams() &&
        Each->getParamDecl(Index)->getIdentifier())
      return "parameter '" + Each->getParamDecl(Index)->getName().str() + "'";
  return "parameter " + std::to_string(Index + 1);
}

bool lbox::mayBeCopied(const FunctionDecl &F) {
  return ownerOf(F).empty() &&
         F.getASTContext().GetGVALinkageForFunction(&F) != GVA_StrongExternal;
}

static bool isDefinedHere(const DeclaratorDecl &D) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    return F->isDefined();
  return cast<VarDecl>(D).hasDefinition() != VarDecl::DeclarationOnly;
}

static bool needsCode(const VarDecl &V) {
  const VarDecl *Definition = V.getDefinition();
  return V.getASTContext().getLangOpts().CPlusPlus &&
         (V.needsDestruction(V.getASTContext()) ||
          (Definition && Definition->hasInit() &&
           !Definition->hasConstantInitialization() &&
           !Definition->getInit()->isConstantInitializer(
               V.getASTContext(), V.getType()->isReferenceType())));
}

static void checkOwner(const DeclaratorDecl &D, ArrayRef<Mark> Marks,
                       DiagnosticsEngine &Diags) {
  const Mark *First = nullptr;
  for (const Mark &M : Marks) {
    if (M.Kind != MarkKind::Compartment && M.Kind != MarkKind::Entry)
      continue;
    if (!First) {
      First = &M;
    } else if (M.Arguments[0] != First->Arguments[0]) {
      report(Diags, M.Location, "%0 cannot belong to both '%1' and '%2'")
          << &D << First->Arguments[0] << M.Arguments[0];
      report(Diags, First->Location, "it is put in '%0' here",
             DiagnosticsEngine::Note)
          << First->Arguments[0];
    }
  }
  if (!First || First->Arguments[0] == settings().Home || !isDefinedHere(D))
    return;

  const auto *Variable = dyn_cast<VarDecl>(&D);
  bool IsShared = Variable && llvm::lbox::isRegion(First->Arguments[0]);
  if (IsShared && (Variable->getTLSKind() || needsCode(*Variable)))
    report(Diags, First->Location,
           "%0 is shared, and no code runs for a shared variable; give it a "
           "constant initialiser and no destructor, and do not make it "
           "thread-local")
        << &D;
  else if (settings().WholeFile &&
           !is_contained(llvm::lbox::membersOf(First->Arguments[0]),
                         settings().Home))
    report(Diags, First->Location,
           "%0 is defined for compartment '%1' in a file that belongs to '%2'; "
           "move it, or compile with plain -flattice-box")
        << &D << First->Arguments[0] << settings().Home;
  else if (Variable && Variable->getTLSKind() == VarDecl::TLS_Dynamic &&
           !Variable->isStaticLocal() && needsCode(*Variable))
    report(
        Diags, First->Location,
        "thread_local %0 has a constructor or destructor, so it needs a file "
        "of its compartment's own; compile one with -flattice-box=%1")
        << &D << First->Arguments[0];
}

static bool checkIsEntry(const FunctionDecl &F, ArrayRef<Mark> Contracts,
                         DiagnosticsEngine &Diags) {
  if (Contracts.empty() || isEntry(F))
    return true;
  report(Diags, Contracts.front().Location,
         "%0 has a contract but is not an entry; add LBOX_ENTRY or "
         "LBOX_CALLBACK")
      << &F;
  return false;
}

/// Returns false if one does not fit its parameter.
static bool checkContracts(const FunctionDecl &F, DiagnosticsEngine &Diags) {
  auto DetailsFit = [&](Optional<unsigned> Param) {
    auto Written = detailMarks(F, Param);
    return Written.empty() || checkIsEntry(F, Written.front().Marks, Diags);
  };
  for (unsigned I = 0; I != F.getNumParams(); ++I) {
    SmallVector<Mark, 0> Marks = contractMarks(F, I);
    if (!checkIsEntry(F, Marks, Diags) || !DetailsFit(I))
      return false;
    if (Marks.empty())
      continue;
    const Mark &First = Marks.front();
    QualType T = F.getParamDecl(I)->getType();
    if (StringRef Wanted = findMisfit(T, Contract::decode(First).Copy);
        !Wanted.empty()) {
      report(Diags, First.Location, "the contract of %0 needs %1, not %2")
          << describeParameter(F, I) << Wanted << T;
      return false;
    }
    for (const Mark &M : Marks)
      if (M.Arguments != First.Arguments) {
        report(Diags, M.Location, "%0 of %1 has two different contracts")
            << describeParameter(F, I) << &F;
        report(Diags, First.Location, "the other is here",
               DiagnosticsEngine::Note);
      }

    Optional<unsigned> Pointee = Contract::decode(First).Pointee;
    Optional<Contract> Holder = Pointee ? contractOf(F, *Pointee) : None;
    if (Holder && ((Holder->Copy & ~LBOX_COPY_OUT) != LBOX_COPY_IN ||
                   !Holder->isSingle() || !detailMarks(F, Pointee).empty()))
      report(Diags, First.Location,
             "%0 holds a count, so its contract must be LBOX_INOUT(1) or "
             "LBOX_IN(1)")
          << describeParameter(F, *Pointee);
  }
  return DetailsFit(None);
}

static void checkSignature(const FunctionDecl &F, DiagnosticsEngine &Diags) {
  auto Check = [&](Optional<unsigned> Param, SourceLocation Location) {
    std::string What = Param ? describeParameter(F, *Param) : "the result";
    if (llvm::Error Problem = layOutValue(F, Param).takeError())
      report(Diags, Location, "%0 of %1 cannot cross a gate: %2")
          << What << &F << toString(std::move(Problem));
    else
      checkDetails(F, Param);
  };
  if (F.isMain())
    report(Diags, F.getLocation(),
           "'main' cannot be an entry; LBOX_COMPARTMENT alone runs the program "
           "in a compartment");
  if (!F.hasPrototype() && (!F.isDefined() || F.getNumParams()))
    report(Diags, F.getLocation(),
           "entry %0 needs a prototype; write the types of its parameters, or "
           "(void)")
        << &F;

  Check(None, F.getLocation());
  for (unsigned I = 0; I != F.getNumParams(); ++I)
    Check(I, F.getParamDecl(I)->getLocation());
}

static void checkFaultValue(const FunctionDecl &F, DiagnosticsEngine &Diags) {
  SmallVector<Mark, 0> Marks = allMarks(F, MarkKind::OnFault);
  for (const Mark &M : Marks)
    if (M.Arguments != Marks.front().Arguments) {
      report(Diags, M.Location, "%0 has two different fault values") << &F;
      report(Diags, Marks.front().Location, "the other is here",
             DiagnosticsEngine::Note);
    }
  if (Marks.empty())
    return;
  if (!isEntry(F) || ownerOf(F) == llvm::lbox::Root)
    report(Diags, Marks.front().Location,
           "%0 has a fault value but is not an entry of a compartment; add "
           "LBOX_ENTRY")
        << &F;
  else if (F.isNoReturn())
    report(Diags, Marks.front().Location,
           "%0 has a fault value, so it returns; remove 'noreturn'")
        << &F;
}

static void checkDeclaration(const DeclaratorDecl &D,
                             DiagnosticsEngine &Diags) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (F && F->doesThisDeclarationHaveABody() && !mayBeCopied(*F)) {
    StringRef Owner = ownerOf(*F);
    checkCalls(*F, Owner.empty() ? settings().Home : Owner);
  }
  if (isa<ParmVarDecl>(D) || D.getMostRecentDecl() != &D)
    return;

  SmallVector<Mark, 0> Marks = allMarks(D);
  checkOwner(D, Marks, Diags);
  if (!F || !checkContracts(*F, Diags))
    return;
  checkFaultValue(*F, Diags);
  if (isEntry(*F))
    return checkSignature(*F, Diags);
  for (const Mark &M : Marks)
    if (M.Kind == MarkKind::Callers)
      report(Diags, M.Location,
             "%0 has callers but is not an entry; add LBOX_ENTRY")
          << F;
}

namespace {

struct Checker : ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    for (SourceLocation Location : takeDroppedMarks())
      report(Context.getDiagnostics(), Location,
             "this mark comes after the definition; move it before, or include "
             "its header first");
    forEachDeclaration(*Context.getTranslationUnitDecl(),
                       [&](const DeclaratorDecl &D) {
                         checkDeclaration(D, Context.getDiagnostics());
                       });
  }
};

/// A plugin, though linked in, so that -fsyntax-only runs the checks too.
struct CheckAction : PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Checker>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return isEnabled();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

FrontendPluginRegistry::Add<CheckAction> Registered("lattice-box",
                                                    "check compartments");

} // namespace
