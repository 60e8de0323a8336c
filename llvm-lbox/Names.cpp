// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Builds and parses symbol names. A compartment's name has no dot, so a dot
// always ends it.

#include "llvm-lbox/Names.h"
#include "abi/gate.h"
#include "llvm-lbox/Descriptor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace llvm::lbox;

static constexpr size_t MaxNameLength = 64;
static constexpr StringLiteral QualifiedPrefix = "__lbox.";
static constexpr StringLiteral LabelPrefix = "__lbox_label.";
static constexpr StringLiteral TokenPrefix = "__lbox_token.";
static constexpr StringLiteral StubPrefix = "__lbox_stub.";

Error lbox::checkCompartmentName(StringRef Name) {
  auto IsAllowed = [](char C) { return isAlnum(C) || C == '_' || C == '-'; };
  if (!Name.empty() && Name.size() <= MaxNameLength && all_of(Name, IsAllowed))
    return Error::success();
  std::string Printable;
  raw_string_ostream OS(Printable);
  printEscapedString(Name, OS);
  return createStringError(
      inconvertibleErrorCode(),
      "'" + Printable + "' cannot name a compartment; use 1 to " +
          Twine(MaxNameLength) + " letters, digits, '_' and '-'");
}

std::string lbox::regionName(std::vector<std::string> Members) {
  erase_value(Members, Root);
  llvm::sort(Members);
  Members.erase(std::unique(Members.begin(), Members.end()), Members.end());
  return Members.empty() ? Root.str() : join(Members, "+");
}

bool lbox::isRegion(StringRef Owner) { return Owner.contains('+'); }

SmallVector<StringRef> lbox::membersOf(StringRef Owner) {
  SmallVector<StringRef> Members;
  Owner.split(Members, '+');
  return Members;
}

Error lbox::checkOwnerName(StringRef Name) {
  for (StringRef Member : split(Name, '+'))
    if (Error Problem = checkCompartmentName(Member))
      return Problem;
  return Error::success();
}

static Optional<StringRef> parseOwner(StringRef Symbol, StringRef Prefix) {
  if (!Symbol.consume_front(Prefix) || errorToBool(checkOwnerName(Symbol)))
    return None;
  return Symbol;
}

static Optional<QualifiedName> parsePair(StringRef Symbol, StringRef Prefix) {
  if (!Symbol.consume_front(Prefix))
    return None;
  auto [Compartment, Name] = Symbol.split('.');
  if (Name.empty() || errorToBool(checkOwnerName(Compartment)))
    return None;
  return QualifiedName{Compartment, Name};
}

std::string lbox::qualify(StringRef Compartment, StringRef Name) {
  return (QualifiedPrefix + Compartment + "." + Name).str();
}

Optional<QualifiedName> lbox::parseQualified(StringRef Symbol) {
  return parsePair(Symbol, QualifiedPrefix);
}

std::string lbox::labelSymbol(StringRef Compartment) {
  return (LabelPrefix + Compartment).str();
}

Optional<StringRef> lbox::parseLabelSymbol(StringRef Symbol) {
  return parseOwner(Symbol, LabelPrefix);
}

std::string lbox::tokenSymbol(StringRef Compartment) {
  return (TokenPrefix + Compartment).str();
}

Optional<StringRef> lbox::parseTokenSymbol(StringRef Symbol) {
  return parseOwner(Symbol, TokenPrefix);
}

std::string lbox::stubSymbol(const Entry &E) {
  return (StubPrefix + E.Owner + "." + E.Name).str();
}

std::string lbox::relayStubSymbol(const Entry &E) {
  return "__lbox_relay." + E.Owner + "." + E.Name;
}

Optional<QualifiedName> lbox::parseStubSymbol(StringRef Symbol) {
  return parsePair(Symbol, StubPrefix);
}

std::string lbox::gateSymbol(const Entry &E, StringRef Caller) {
  return (LBOX_GATE_PREFIX + Caller + "." + E.Owner + "." + E.Name).str();
}

Optional<GateName> lbox::parseGateSymbol(StringRef Symbol) {
  Optional<QualifiedName> Outer = parsePair(Symbol, LBOX_GATE_PREFIX);
  Optional<QualifiedName> Callee = Outer ? parsePair(Outer->Name, "") : None;
  if (!Callee)
    return None;
  return GateName{Outer->Compartment, *Callee};
}

std::string lbox::thunkSymbol(const Entry &E) {
  return (ThunkPrefix + E.Name).str();
}

std::string lbox::sourceName(StringRef Symbol) {
  return demangle(Symbol.split(LBOX_LOCAL_SUFFIX).first.str());
}
