// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The attributes. Each checks its place and its arguments, then leaves a mark.
// What needs more than one declaration to judge is left to Checks.cpp.

#include "abi/image.h"
#include "clang-attrs/ContractParser.h"
#include "clang-attrs/FaultValue.h"
#include "clang-attrs/Hooks.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Names.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::lbox;

namespace {

struct Description {
  const char *GNUName;
  const char *ScopedName;
  MarkKind Kind;
  unsigned MinArguments, MaxArguments;
  unsigned Copy = 0;
};

constexpr unsigned Any = ~0U;

const Description Descriptions[] = {
    {"lbox_compartment", "lbox::compartment", MarkKind::Compartment, 1, 1},
    {"lbox_entry", "lbox::entry", MarkKind::Entry, 1, 1},
    {"lbox_callers", "lbox::callers", MarkKind::Callers, 1, Any},
    {"lbox_callback", "lbox::callback", MarkKind::Callback, 1, Any},
    {"lbox_in", "lbox::in", MarkKind::Contract, 1, 1, LBOX_COPY_IN},
    {"lbox_out", "lbox::out", MarkKind::Contract, 1, 1, LBOX_COPY_OUT},
    {"lbox_inout", "lbox::inout", MarkKind::Contract, 1, 1,
     LBOX_COPY_IN | LBOX_COPY_OUT},
    {"lbox_string", "lbox::string", MarkKind::Contract, 0, 0,
     LBOX_COPY_IN | LBOX_COPY_STRING},
    {"lbox_handle", "lbox::handle", MarkKind::Contract, 0, 0},
    {"lbox_text", "lbox::text", MarkKind::Contract, 1, 1,
     LBOX_COPY_IN | LBOX_COPY_TEXT},
    {"lbox_string_array", "lbox::string_array", MarkKind::Contract, 1, 1,
     LBOX_COPY_IN | OfStrings},
    {"lbox_string_list", "lbox::string_list", MarkKind::Contract, 0, 0,
     LBOX_COPY_IN | LBOX_COPY_LIST | OfStrings},
    {"lbox_resident", "lbox::resident", MarkKind::Contract, 0, 0,
     LBOX_COPY_RESIDENT},
    {"lbox_range", "lbox::range", MarkKind::Detail, 2, 2},
    {"lbox_filled", "lbox::filled", MarkKind::Detail, 1, 1},
    {"lbox_kept", "lbox::kept", MarkKind::Detail, 0, 0},
    {"lbox_kept_by", "lbox::kept_by", MarkKind::Detail, 1, 1},
    {"lbox_releases", "lbox::releases", MarkKind::Detail, 0, 0},
    {"lbox_returned", "lbox::returned", MarkKind::Detail, 0, 0},
    {"lbox_member_in", "lbox::member_in", MarkKind::Detail, 2, 2},
    {"lbox_member_out", "lbox::member_out", MarkKind::Detail, 2, 2},
    {"lbox_member_inout", "lbox::member_inout", MarkKind::Detail, 2, 2},
    {"lbox_member_string", "lbox::member_string", MarkKind::Detail, 1, 1},
    {"lbox_member_private", "lbox::member_private", MarkKind::Detail, 1, 1},
    {"lbox_returns", "lbox::returns", MarkKind::Detail, 1, 1},
    {"lbox_returns_string", "lbox::returns_string", MarkKind::Detail, 0, 0},
    {"lbox_returns_into", "lbox::returns_into", MarkKind::Detail, 1, 1},
    {"lbox_returns_handle", "lbox::returns_handle", MarkKind::Detail, 0, 0},
    {"lbox_malloced", "lbox::malloced", MarkKind::Detail, 0, 0},
    {"lbox_undecided", "lbox::undecided", MarkKind::Detail, 1, 1},
    {"lbox_on_fault", "lbox::on_fault", MarkKind::OnFault, 0, 1},
    {"lbox_shared", "lbox::shared", MarkKind::Shared, 1, Any},
};

class Attribute : public ParsedAttrInfo {
public:
  explicit Attribute(const Description &Info)
      : Info(Info), Names{{ParsedAttr::AS_GNU, Info.GNUName},
                          {ParsedAttr::AS_CXX11, Info.ScopedName},
                          {ParsedAttr::AS_C2x, Info.ScopedName}} {
    Spellings = Names;
    HasCustomParsing = true;
    IsSupportedByPragmaAttribute =
        Info.Kind != MarkKind::Contract && Info.Kind != MarkKind::Detail;
  }

  bool acceptsLangOpts(const LangOptions &) const override {
    return isEnabled();
  }

  void getPragmaAttributeMatchRules(
      SmallVectorImpl<std::pair<attr::SubjectMatchRule, bool>> &Rules,
      const LangOptions &) const override {
    if (Info.Kind != MarkKind::Shared)
      Rules.push_back({attr::SubjectMatchRule_function, true});
    if (Info.Kind == MarkKind::Compartment || Info.Kind == MarkKind::Shared)
      Rules.push_back({attr::SubjectMatchRule_variable_is_global, true});
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const override;

private:
  bool checkPlace(Sema &S, const Decl &D, const ParsedAttr &A) const;

  const Description &Info;
  const Spelling Names[3];
};

/// Clang's registry wants a type for each attribute. This registers those from
/// \p Index on.
template <size_t Index> struct Registration {
  struct Instance : Attribute {
    Instance() : Attribute(Descriptions[Index]) {}
  };
  ParsedAttrInfoRegistry::Add<Instance> Node{Descriptions[Index].GNUName, ""};
  Registration<Index + 1> Rest;
};
template <> struct Registration<std::size(Descriptions)> {};

Registration<0> Registered;

} // namespace

bool Attribute::checkPlace(Sema &S, const Decl &D, const ParsedAttr &A) const {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  StringRef Wanted;
  if (Info.Kind == MarkKind::Contract) {
    if (!isa<ParmVarDecl>(D))
      Wanted = "pointer parameters";
  } else if (Info.Kind == MarkKind::Detail) {
    if (!isa<ParmVarDecl, FunctionDecl>(D))
      Wanted = "functions and their parameters";
  } else if (Info.Kind == MarkKind::Compartment) {
    if (!isa<FunctionDecl>(D) && !(Variable && Variable->hasGlobalStorage()))
      Wanted = "functions, and variables that are global or static";
  } else if (Info.Kind == MarkKind::Shared) {
    if (!Variable || !Variable->hasGlobalStorage())
      Wanted = "variables that are global or static";
  } else if (!isa<FunctionDecl>(D)) {
    Wanted = "functions";
  } else if (Method && Method->isInstance()) {
    Wanted = "functions without 'this'; call the method from one";
  }
  if (!Wanted.empty())
    report(S.Diags, A.getLoc(), "%0 applies only to %1") << A << Wanted;
  return Wanted.empty();
}

static Optional<std::vector<std::string>> parseNames(Sema &S,
                                                     const ParsedAttr &A) {
  std::vector<std::string> Names;
  for (unsigned I = 0; I != A.getNumArgs(); ++I) {
    StringRef Name;
    SourceLocation Location;
    if (!S.checkStringLiteralArgumentAttr(A, I, Name, &Location))
      return None;
    if (llvm::Error Problem = llvm::lbox::checkCompartmentName(Name)) {
      report(S.Diags, Location, "%0") << toString(std::move(Problem));
      return None;
    }
    Names.push_back(Name.str());
  }
  return Names;
}

static Optional<std::string> parseText(Sema &S, const ParsedAttr &A,
                                       unsigned Index) {
  StringRef Text;
  if (!S.checkStringLiteralArgumentAttr(A, Index, Text))
    return None;
  return Text.str();
}

static Optional<std::string> parseBound(Sema &S, const ParsedAttr &A,
                                        unsigned Index) {
  const Expr *Bound = argumentOf(S, A, Index);
  if (!Bound || Bound->containsErrors())
    return None;
  if (!Bound->isValueDependent())
    if (Optional<llvm::APSInt> Value = Bound->getIntegerConstantExpr(S.Context))
      return llvm::toString(*Value, 10);
  report(S.Diags, Bound->getExprLoc(),
         "the bounds of %0 must be integer constants")
      << A;
  return None;
}

/// The attribute's name, then its arguments. Details.cpp reads them once the
/// function is complete.
static Optional<std::vector<std::string>>
parseDetail(Sema &S, const ParsedAttr &A, StringRef Name) {
  std::vector<std::string> Words = {Name.drop_front(strlen("lbox_")).upper()};
  for (unsigned I = 0; I != A.getNumArgs(); ++I) {
    Optional<std::string> Text =
        Words[0] == "RANGE" ? parseBound(S, A, I) : parseText(S, A, I);
    if (!Text)
      return None;
    Words.push_back(*Text);
    llvm::erase_value(Words.back(), ' ');
  }
  return Words;
}

/// A macro that many declarations use is one decision, and so one error.
static void reportUndecided(Sema &S, const NamedDecl &D, const ParsedAttr &A) {
  static llvm::DenseSet<SourceLocation> Reported;
  StringRef Choices;
  SourceLocation Location;
  if (!S.checkStringLiteralArgumentAttr(A, 0, Choices, &Location))
    return;
  Location = S.SourceMgr.getSpellingLoc(Location);
  if (Reported.insert(Location).second)
    report(S.Diags, Location,
           "decide how %select{the result of |}0%1 crosses: %2")
        << isa<ParmVarDecl>(D) << &D << Choices;
}

ParsedAttrInfo::AttrHandling
Attribute::handleDeclAttribute(Sema &S, Decl *D, const ParsedAttr &A) const {
  bool Counted = Info.MinArguments == Info.MaxArguments
                     ? A.checkExactlyNumArgs(S, Info.MinArguments)
                     : A.checkAtLeastNumArgs(S, Info.MinArguments) &&
                           A.checkAtMostNumArgs(S, Info.MaxArguments);
  if (!checkPlace(S, *D, A) || !Counted)
    return AttributeNotApplied;

  Optional<std::vector<std::string>> Arguments;
  if (Info.Kind == MarkKind::Contract) {
    if (auto C = parseContract(S, cast<ParmVarDecl>(*D), A, Info.Copy))
      Arguments = C->encode();
  } else if (StringRef(Info.GNUName) == "lbox_undecided") {
    reportUndecided(S, cast<NamedDecl>(*D), A);
  } else if (Info.Kind == MarkKind::Detail) {
    Arguments = parseDetail(S, A, Info.GNUName);
  } else if (Info.Kind == MarkKind::OnFault) {
    if (auto Bytes = parseFaultValue(S, cast<FunctionDecl>(*D), A))
      Arguments.emplace(1, *Bytes);
  } else {
    Arguments = parseNames(S, A);
  }
  if (!Arguments)
    return AttributeNotApplied;
  if (Info.Kind == MarkKind::Shared)
    Arguments.emplace(1, llvm::lbox::regionName(*Arguments));
  addMark(*D, Info.Kind == MarkKind::Shared ? MarkKind::Compartment : Info.Kind,
          *Arguments, A.getRange());
  return AttributeApplied;
}

bool lbox::hasAttribute(AttributeCommonInfo::Syntax Syntax, StringRef Scope,
                        StringRef Name) {
  bool IsGNU = Syntax == AttributeCommonInfo::AS_GNU;
  std::string Spelled = IsGNU ? Name.str() : (Scope + "::" + Name).str();
  return isEnabled() && llvm::any_of(Descriptions, [&](const Description &D) {
           return Spelled == (IsGNU ? D.GNUName : D.ScopedName);
         });
}

bool lbox::isContract(StringRef Name) {
  return isEnabled() && llvm::any_of(Descriptions, [&](const Description &D) {
           return D.Kind == MarkKind::Contract && Name == D.GNUName;
         });
}
