// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The action behind lbox-draft: prints the body of a side header for the main
// file. Its arguments are the compartment, and the symbols to draft if not all.

#include "clang-attrs/Draft.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;
using namespace clang::lbox;

namespace {

struct HeaderWriter : ASTConsumer {
  std::vector<std::string> Arguments;
  void HandleTranslationUnit(ASTContext &Context) override;
};

struct DraftAction : PluginASTAction {
  std::vector<std::string> Arguments;

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    auto Writer = std::make_unique<HeaderWriter>();
    Writer->Arguments = Arguments;
    return Writer;
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Given) override {
    Arguments = Given;
    return !Given.empty();
  }
};

FrontendPluginRegistry::Add<DraftAction> Registered("lbox-draft",
                                                    "draft a side header");

} // namespace

static std::string inItsNamespace(const FunctionDecl &F, std::string Text) {
  for (const DeclContext *C = F.getDeclContext(); C; C = C->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(C))
      Text = (Twine(Space->isInline() ? "inline " : "") + "namespace " +
              Space->getName() + " {\n" + Text + "}\n")
                 .str();
  return Text;
}

void HeaderWriter::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diags = Context.getDiagnostics();
  if (Diags.hasErrorOccurred())
    return;
  ArrayRef<std::string> Wanted = llvm::makeArrayRef(Arguments).drop_front();
  Drafter Drafts(Context, /*NamesObjects=*/true);
  ASTNameGenerator Symbols(Context);
  std::string Body;
  forEachDeclaration(
      *Context.getTranslationUnitDecl(), [&](const DeclaratorDecl &D) {
        const auto *F = dyn_cast<FunctionDecl>(&D);
        if (!F || !F->isFirstDecl() || !Drafter::canDraft(*F) ||
            Context.getSourceManager().isInSystemHeader(F->getLocation()) ||
            !(Wanted.empty() || llvm::is_contained(Wanted, Symbols.getName(F))))
          return;
        llvm::Expected<std::string> Draft = Drafts.draft(*F);
        Body += "\n";
        if (Draft)
          Body += inItsNamespace(*F, "LBOX_ENTRY(\"" + Arguments[0] + "\")" +
                                         *Draft + "\n");
        else
          Body += "// " + F->getNameAsString() +
                  " is left out: " + toString(Draft.takeError()) + "\n";
      });
  if (Body.empty())
    report(Diags, {},
           "the header declares no function %select{that the objects call|of a "
           "library}0")
        << Wanted.empty();
  else if (std::string Objects = Drafts.defineObjects(); !Objects.empty())
    llvm::outs() << "\n" << Objects;
  llvm::outs() << Body;
}
