// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes functions with random signatures. Each is defined in the root and in
// two siblings, and called along three routes, directly and by pointer. A
// callee prints a digest of each argument and derives its results from them;
// the caller prints a digest of each result.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Generators.h"
#include "Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <algorithm>
#include <optional>
#include <vector>

using namespace llvm;
using namespace lbox;

static constexpr int MaxParams = 20;
/// Of two words at most, and one more for alignment: within a gate's 64.
static constexpr int MaxVariableArguments = 20;

namespace {

enum class Kind { Value, Count, Length, String, Buffer };

struct Param {
  Kind Is = Kind::Value;
  std::string Name;
  /// For a buffer, the type of an element.
  Type T;
  /// A Count's value, a Length's on entry, or the elements behind a pointer.
  int Number = 0;
  /// Of a buffer: the contract's operand, and the directions of the copy.
  std::string Extent = "1";
  bool In = true, Out = false;
  bool IsNull = false;

  bool isPointer() const { return Is != Kind::Value && Is != Kind::Count; }
};

struct Route {
  const char *Caller, *Callee;
};

class Signature {
public:
  Signature(raw_ostream &Types, uint32_t Seed, uint32_t Number,
            bool AllowVariadic);

  void declare(raw_ostream &OS, StringRef Side, bool Annotated) const;
  void define(raw_ostream &OS, StringRef Side) const;
  void defineCaller(raw_ostream &OS, Route Along) const;
  std::string callerName(Route Along) const {
    return formatv("{0}_to_{1}_{2}", Along.Caller, Along.Callee, Number);
  }

private:
  Param &add(Kind Is, Type T, int Number = 0);
  void addBuffer(Random &R, Type Element);
  std::string prototype(StringRef Side, bool Annotated) const;
  std::string name(StringRef Side) const {
    return formatv("{0}_{1}", Side, Number);
  }

  uint32_t Number, ValueSeed;
  std::optional<Type> Result;
  std::vector<Param> Params, Tail;
  bool IsVariadic = false;
};

} // namespace

static constexpr const char *Sides[] = {"root", "left", "right"};
static constexpr Route Routes[] = {
    {"root", "left"}, {"left", "root"}, {"left", "right"}};

Param &Signature::add(Kind Is, Type T, int Number) {
  return Params.emplace_back(
      Param{Is, "p" + std::to_string(Params.size()), std::move(T), Number});
}

/// Adds up to three parameters.
void Signature::addBuffer(Random &R, Type Element) {
  auto AddCount = [&](Kind Is) {
    Type T{R.oneOf({"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"}),
           true};
    Param &Count = add(Is, T, R.between(0, 4));
    Count.Out = Is == Kind::Length;
    return Count;
  };
  int Elements = R.between(1, 4);
  std::string Extent = std::to_string(Elements);
  if (R.percent(20)) {
    Param Length = AddCount(Kind::Length);
    Elements = Length.Number;
    Extent = "*" + Length.Name;
  } else if (R.percent(70)) {
    Param Count = AddCount(Kind::Count);
    Elements = Count.Number;
    Extent = Count.Name;
    if (R.percent(25)) {
      Count = AddCount(Kind::Count);
      Elements *= Count.Number;
      Extent += " * " + Count.Name;
    }
  }
  Param &Buffer = add(Kind::Buffer, std::move(Element), Elements);
  Buffer.Extent = Extent;
  Buffer.Out = R.percent(65);
  Buffer.In = !Buffer.Out || R.percent(50);
  Buffer.IsNull = R.percent(8);
}

Signature::Signature(raw_ostream &Types, uint32_t Seed, uint32_t Number,
                     bool AllowVariadic)
    : Number(Number) {
  Random R(Seed, Number);
  TypeMaker Make(Types, R, formatv("t{0}_", Number));
  ValueSeed = R.word();
  if (R.percent(90))
    Result = Make.any();

  // Short lists stay in registers, so siblings need no relay. Lists of mostly
  // one kind use up its registers while the other kind's are free.
  size_t Count = R.between(0, R.oneOf({4, MaxParams, MaxParams}));
  unsigned Floats = R.oneOf({0, 0, 30, 75}), Integers = R.oneOf({0, 0, 60});
  unsigned Contracts = R.oneOf({0, 10, 30});
  while (Params.size() < Count) {
    if (!R.percent(Contracts))
      add(Kind::Value, R.percent(Floats)     ? Make.floating()
                       : R.percent(Integers) ? Make.integer()
                                             : Make.any());
    else if (Params.size() + 3 <= MaxParams && R.percent(80))
      addBuffer(R, Make.any());
    else
      add(Kind::String, {"character"}, R.between(1, 40)).IsNull = R.percent(8);
  }
  // A count may come before its buffer or after it.
  for (size_t Left = Params.size(); Left > 1; --Left)
    std::swap(Params[Left - 1], Params[R.below(Left)]);

  IsVariadic = AllowVariadic && !Params.empty() && R.percent(15);
  if (IsVariadic)
    for (int I = R.between(0, MaxVariableArguments); I; --I)
      Tail.push_back({Kind::Value, "v" + std::to_string(I), Make.promoted()});
}

static std::string contractOf(const Param &P) {
  if (P.Is == Kind::String)
    return " LBOX_STRING";
  return formatv(" LBOX_{0}{1}({2})", P.In ? "IN" : "", P.Out ? "OUT" : "",
                 P.Extent);
}

std::string Signature::prototype(StringRef Side, bool Annotated) const {
  SmallVector<std::string> List;
  for (const Param &P : Params)
    List.push_back(!P.isPointer()
                       ? P.T.Name + " " + P.Name
                       : (P.Out ? "" : "const ") + P.T.Name + " *" + P.Name +
                             (Annotated ? contractOf(P) : ""));
  if (IsVariadic)
    List.push_back("...");
  return formatv("{0} {1}({2})", Result ? Result->Name : "void", name(Side),
                 List.empty() ? "void" : join(List, ", "));
}

void Signature::declare(raw_ostream &OS, StringRef Side, bool Annotated) const {
  if (Annotated)
    OS << Side.upper() << "_ENTRY ";
  OS << prototype(Side, Annotated) << ";\n";
}

static void seeValue(raw_ostream &OS, const Type &T, StringRef Name) {
  OS << formatv("  {0}({1}, {2});\n", T.IsInteger ? "SEE_INTEGER" : "SEE_VALUE",
                T.Name, Name);
}

void Signature::define(raw_ostream &OS, StringRef Side) const {
  OS << prototype(Side, false) << " {\n  BEGIN(0);\n";
  for (const Param &P : Params) {
    if (!P.isPointer())
      seeValue(OS, P.T, P.Name);
    else if (P.Is == Kind::String)
      OS << formatv("  see_string(&trace, {0});\n", P.Name);
    else
      OS << formatv("  SEE({0}, {1}, {2});\n", P.T.Name, P.Name,
                    P.In ? P.Extent : "0");
  }
  if (IsVariadic) {
    OS << formatv("  va_list rest;\n  va_start(rest, {0});\n",
                  Params.back().Name);
    for (const Param &P : Tail) {
      OS << formatv("  {0} {1} = va_arg(rest, {0});\n", P.T.Name, P.Name);
      seeValue(OS, P.T, P.Name);
    }
    OS << "  va_end(rest);\n";
  }

  for (const Param &P : Params)
    if (P.Is == Kind::Length)
      OS << formatv("  *{0} = draw(&trace) % (*{0} + 1);\n", P.Name);
  for (const Param &P : Params)
    if (P.Is == Kind::Buffer && P.Out)
      OS << formatv("  FILL({0}, {1}, {2});\n", P.T.Name, P.Name, P.Extent);
  if (Result)
    OS << formatv("  VALUE({0}, result);\n", Result->Name);
  OS << "  END();\n" << (Result ? "  return result;\n" : "") << "}\n";
}

/// Declares the caller's variable for \p P, and returns the argument.
static std::string prepare(raw_ostream &OS, const Param &P) {
  switch (P.Is) {
  case Kind::Value:
    OS << formatv("  VALUE({0}, {1});\n", P.T.Name, P.Name);
    break;
  case Kind::Count:
    return std::to_string(P.Number);
  case Kind::Length:
    OS << formatv("  {0} {1}[] = {{{2}};\n", P.T.Name, P.Name, P.Number);
    break;
  case Kind::String:
    OS << formatv("  STRING({0}, {1});\n", P.Name, P.Number);
    break;
  case Kind::Buffer:
    // One element more shows a copy that goes too far.
    OS << formatv("  ARRAY({0}, {1}, {2});\n", P.T.Name, P.Name, P.Number + 1);
    break;
  }
  if (P.IsNull)
    return "0";
  return P.isPointer() ? "PASS(" + P.Name + ")" : P.Name;
}

void Signature::defineCaller(raw_ostream &OS, Route Along) const {
  OS << formatv("CALLER void {0}(bool by_pointer) {{\n  BEGIN({1}UL + "
                "by_pointer);\n",
                callerName(Along), ValueSeed);
  std::vector<std::string> Arguments;
  for (const auto *List : {&Params, &Tail})
    for (const Param &P : *List)
      Arguments.push_back(prepare(OS, P));

  OS << "  KEEP_LIVE();\n  ";
  if (Result)
    OS << Result->Name << " result = ";
  OS << formatv("by_pointer ? POINTER_TO({0})({1}) : {0}({1});\n  "
                "SEE_LIVE();\n",
                name(Along.Callee), join(Arguments, ", "));
  if (Result)
    seeValue(OS, *Result, "result");
  for (const Param &P : Params)
    if (P.Out)
      OS << formatv("  SEE({0}, {1}, {2});\n", P.T.Name, P.Name,
                    P.Is == Kind::Length ? 1 : P.Number + 1);
  OS << "  END();\n}\n";
}

/// Everything that \p Side defines.
static void writeSide(raw_ostream &OS, ArrayRef<Signature> All,
                      StringRef Side) {
  for (const Signature &S : All)
    S.define(OS, Side);
  std::string Calls;
  for (Route Along : Routes)
    if (Along.Caller == Side)
      for (const Signature &S : All) {
        S.defineCaller(OS, Along);
        Calls += formatv("  {0}(false);\n  {0}(true);\n", S.callerName(Along));
      }
  if (!Calls.empty())
    OS << formatv("void call_from_{0}(void) {{\n{1}}\n", Side, Calls);
}

void lbox::writeSignatures(raw_ostream &OS, Batch B, bool AllowVariadic) {
  OS << "#include \"signatures.h\"\n";
  std::vector<Signature> All;
  for (uint32_t I = 0; I != B.Count; ++I)
    All.emplace_back(OS, B.Seed, B.First + I, AllowVariadic);

  for (StringRef Side : Sides)
    for (bool Annotated : {true, false}) {
      OS << formatv("#if {0}(ANNOTATE & {1})\n", Annotated ? "" : "!",
                    Side.upper());
      for (const Signature &S : All)
        S.declare(OS, Side, Annotated);
      OS << "#endif\n";
    }
  for (StringRef Side : Sides) {
    OS << formatv("#if DEFINE & {0}\n", Side.upper());
    writeSide(OS, All, Side);
    OS << "#endif\n";
  }
}
