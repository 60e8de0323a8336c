// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Carries the marks of a file into its finished module, and splits that.

#include "CodeGenModule.h"
#include "clang-attrs/Checks.h"
#include "clang-attrs/Describe.h"
#include "clang-attrs/Draft.h"
#include "clang-attrs/Hooks.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Parts.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Callers.h"
#include "llvm-lbox/Names.h"

using namespace clang;
using namespace clang::lbox;
using llvm::lbox::OwnerAttribute;
using llvm::lbox::Root;
using llvm::lbox::StrayUse;

namespace {

class ModuleMarker {
public:
  explicit ModuleMarker(CodeGen::CodeGenModule &CGM) : CGM(CGM) {}

  llvm::lbox::Manifest mark();
  const DeclaratorDecl *sourceOf(const llvm::GlobalValue *G) const {
    return Sources.lookup(G);
  }

private:
  void markGlobal(llvm::GlobalObject &G, const DeclaratorDecl &D);
  void record(const DeclaratorDecl &D, llvm::lbox::Manifest &Marked);
  void suggestEntries(llvm::lbox::Manifest &Marked) const;

  CodeGen::CodeGenModule &CGM;
  llvm::DenseMap<const llvm::GlobalValue *, const DeclaratorDecl *> Sources;
};

} // namespace

void lbox::markInitializer(llvm::Function &Initializer,
                           const VarDecl &Variable) {
  if (StringRef Owner = isEnabled() ? ownerOf(Variable) : ""; !Owner.empty())
    Initializer.addFnAttr(OwnerAttribute, Owner);
}

void ModuleMarker::markGlobal(llvm::GlobalObject &G, const DeclaratorDecl &D) {
  Sources[&G] = &D;
  StringRef Owner = ownerOf(D);
  auto *Variable = dyn_cast<llvm::GlobalVariable>(&G);
  // Copies of a static variable would drift apart, so it stays at home.
  if (Owner.empty() && Variable && Variable->hasLocalLinkage() &&
      !Variable->isConstant())
    Owner = settings().Home;
  if (Owner.empty())
    return;
  if (Variable)
    Variable->addAttribute(OwnerAttribute, Owner);
  else
    cast<llvm::Function>(G).addFnAttr(OwnerAttribute, Owner);
}

/// A declaration counts even if this file never uses it: a side header may
/// describe code that is called from elsewhere.
void ModuleMarker::record(const DeclaratorDecl &D,
                          llvm::lbox::Manifest &Marked) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (Variable && Variable->isStaticLocal())
    if (auto *G = dyn_cast_or_null<llvm::GlobalObject>(
            CGM.getStaticLocalDeclAddress(Variable)))
      markGlobal(*G, D);
  if (D.getMostRecentDecl() != &D || allMarks(D).empty() || ownerOf(D).empty())
    return;

  if (Variable) {
    if (D.hasExternalFormalLinkage())
      Marked.Variables.push_back(
          {CGM.getMangledName(Variable).str(), ownerOf(D).str()});
    return;
  }
  const auto &F = cast<FunctionDecl>(D);
  if (isEntry(F) &&
      (F.isExternallyVisible() || CGM.GetGlobalValue(CGM.getMangledName(&F))))
    if (Optional<llvm::lbox::Entry> E = describeEntry(F, CGM))
      Marked.Entries.push_back(std::move(*E));
}

void ModuleMarker::suggestEntries(llvm::lbox::Manifest &Marked) const {
  Optional<Drafter> Drafts;
  for (const llvm::Function &G : CGM.getModule()) {
    const auto *F = dyn_cast_or_null<FunctionDecl>(sourceOf(&G));
    if (!F || F->getBuiltinID() || !Drafter::canDraft(*F))
      continue;
    if (!Drafts)
      Drafts.emplace(CGM.getContext(), /*NamesObjects=*/false);
    if (Optional<std::string> Draft = expectedToOptional(Drafts->draft(*F))) {
      Marked.Suggestions.push_back({G.getName().str(), {}});
      for (StringRef Line : llvm::split(*Draft, '\n'))
        Marked.Suggestions.back().Lines.push_back(Line.str());
    }
  }
}

llvm::lbox::Manifest ModuleMarker::mark() {
  for (llvm::GlobalObject &G : CGM.getModule().global_objects()) {
    GlobalDecl Source;
    if (isa<llvm::Function, llvm::GlobalVariable>(G) &&
        CGM.lookupRepresentativeDecl(G.getName(), Source))
      if (const auto *D = dyn_cast<DeclaratorDecl>(Source.getDecl()))
        markGlobal(G, *D);
  }
  llvm::lbox::Manifest Marked{settings().Home, {}, {}};
  forEachDeclaration(*CGM.getContext().getTranslationUnitDecl(),
                     [&](const DeclaratorDecl &D) { record(D, Marked); });
  if (Marked.Owner == Root)
    suggestEntries(Marked);
  return Marked;
}

static SourceLocation findReference(const Stmt *S, const Decl *To) {
  if (!S)
    return {};
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  if (Reference && declaresSameEntity(Reference->getDecl(), To))
    return Reference->getLocation();
  for (const Stmt *Child : S->children())
    if (SourceLocation Found = findReference(Child, To); Found.isValid())
      return Found;
  return {};
}

static SourceLocation locate(const DeclaratorDecl *User, const Decl *Used) {
  if (!User)
    return Used ? Used->getLocation() : SourceLocation();
  const auto *Variable = dyn_cast<VarDecl>(User);
  SourceLocation Found = findReference(
      Variable ? Variable->getAnyInitializer() : User->getBody(), Used);
  return Found.isValid() ? Found : User->getLocation();
}

static std::string remedyFor(const StrayUse &Use) {
  std::string Quoted = ("(\"" + Use.UserCompartment + "\")").str();
  if (Use.Refusing)
    return "it does not admit that caller; add LBOX_CALLERS" + Quoted;
  if (!isa_and_nonnull<llvm::GlobalVariable>(Use.Used->getAliaseeObject())) {
    if (Use.UsedCompartment == Root)
      return "it is not an entry; add LBOX_CALLBACK" + Quoted +
             " to call it there, or make it static to use a copy";
    return ("it is not an entry; add LBOX_ENTRY(\"" + Use.UsedCompartment +
            "\")")
               .str() +
           (Use.UserCompartment == Root ? "" : " and LBOX_CALLERS" + Quoted);
  }
  if (Use.UsedCompartment == Root)
    return "move it with LBOX_COMPARTMENT" + Quoted + ", or pass its value";
  return "it is thread-local; read it in an entry";
}

static void reportStray(const StrayUse &Use, const ModuleMarker &Marker,
                        DiagnosticsEngine &Diags) {
  auto NameOf = [&](const llvm::GlobalValue *G) {
    const DeclaratorDecl *D = Marker.sourceOf(G);
    return D ? D->getNameAsString() : llvm::lbox::sourceName(G->getName());
  };
  SourceLocation Location =
      locate(Marker.sourceOf(Use.User), Marker.sourceOf(Use.Used));
  if (llvm::lbox::isRegion(Use.UserCompartment)) {
    report(Diags, Location,
           "'%0' is shared, so it cannot begin with the address of '%1', which "
           "not all who share it could use")
        << NameOf(Use.User) << NameOf(Use.Used);
    return;
  }
  report(Diags, Location,
         "'%0' in compartment '%1' is used by '%2' in compartment '%3'; %4")
      << NameOf(Use.Used) << Use.UsedCompartment << NameOf(Use.User)
      << Use.UserCompartment << remedyFor(Use);
}

void lbox::splitModule(CodeGen::CodeGenModule &CGM) {
  DiagnosticsEngine &Diags = CGM.getDiags();
  if (!isEnabled() || Diags.hasErrorOccurred())
    return;
  ModuleMarker Marker(CGM);
  llvm::lbox::Manifest Marked = Marker.mark();
  for (const auto &[User, Used, Problem] :
       resolveIds(CGM.getModule(), Marked.Entries))
    report(Diags, locate(Marker.sourceOf(User), Marker.sourceOf(Used)), "%0")
        << Problem;
  llvm::lbox::Splitter Splitter(CGM.getModule(), std::move(Marked));
  for (const StrayUse &Use : Splitter.getStrayUses())
    reportStray(Use, Marker, Diags);

  // Only now is it known which of the unmarked functions stay at home.
  for (const llvm::GlobalValue *G : Splitter.getHomeDefinitions())
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Marker.sourceOf(G)))
      if (mayBeCopied(*F))
        checkCalls(*F, settings().Home);
  if (!Diags.hasErrorOccurred())
    setParts(Splitter.split());
}
