// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Makes random C types. Most records have one or two members, since those are
// the ones for which the calling convention has special cases. The fixed types
// are in Inputs/signatures.h.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Types.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <vector>

using namespace llvm;
using namespace lbox;

static constexpr unsigned MaxDepth = 3;

namespace {
struct Sized {
  const char *Name;
  int Bits;
};
} // namespace

Type TypeMaker::integer(bool IsMember) {
  if (R.percent(85))
    return {
        R.oneOf({"boolean", "character", "i8", "u8", "i16", "u16", "i32", "u32",
                 "i64", "u64", "i128", "u128", "enum8", "enum32", "enum64"}),
        true};
  std::string Name = newName();
  int Bits = R.percent(50) ? R.between(2, 128)
                           : R.oneOf({2, 31, 32, 33, 63, 64, 65, 127, 128});
  // In a plain call, Clang 15 loses a float that follows one of these.
  if (IsMember && Bits < 64 && !isPowerOf2_32(divideCeil(Bits, 8)))
    Bits = PowerOf2Ceil(Bits) - 1;
  OS << formatv("SCALAR({0}, {1} _BitInt({2}), {2});\n", Name,
                R.oneOf({"signed", "unsigned"}), Bits);
  return {Name, true};
}

Type TypeMaker::floating() {
  if (R.percent(70))
    return {R.oneOf({"f32", "f64"}), false, Float};
  return {R.oneOf({"f16", "f128", "f128", "complex32", "complex64",
                   "complex128", "complex_int"})};
}

Type TypeMaker::promoted() {
  if (R.percent(50))
    return {R.oneOf({"i32", "u32", "i64", "u64", "i128"}), true};
  return {R.oneOf({"f64", "f64", "f128"})};
}

Type TypeMaker::vector() {
  std::string Name = newName();
  const char *Element = R.oneOf({"i8", "u16", "i32", "u64", "f32", "f64"});
  OS << formatv("VECTOR({0}, {1}, {2});\n", Name, Element,
                R.oneOf({1, 2, 2, 3, 4, 8}));
  return {Name};
}

Type TypeMaker::scalar(Place Where) {
  if (Where.AllowPointers && R.percent(8))
    return {R.oneOf({"data_pointer", "function_pointer"})};
  if (R.percent(6))
    return vector();
  return R.percent(55) ? integer(Where.Depth != 0) : floating();
}

Type TypeMaker::make(Place Where) {
  bool IsRecord = Where.Depth < MaxDepth && R.percent(Where.Depth ? 20 : 45);
  return IsRecord ? record(Where) : scalar(Where);
}

TypeMaker::Member TypeMaker::bitField(const std::string &Record,
                                      const std::string &Name, bool IsPacked) {
  Sized Base = R.oneOf<Sized>({{"boolean", 1},
                               {"i8", 8},
                               {"u16", 16},
                               {"i32", 32},
                               {"u32", 32},
                               {"u64", 64},
                               {"i128", 128}});
  int Width = R.between(1, Base.Bits);
  if (R.percent(10))
    return {formatv("{0} : 0", Base.Name), "", 0};
  if (R.percent(10))
    return {formatv("{0} : {1}", Base.Name, Width), "", LooseBitField};
  return {formatv("{0} {1} : {2}", Base.Name, Name, Width),
          formatv("BIT_FIELD({0}, {1})", Record, Name),
          IsPacked || Base.Bits > 32 ? LooseBitField : 0U};
}

TypeMaker::Member TypeMaker::field(const std::string &Record,
                                   const std::string &Name, const Type &T) {
  std::string Declaration = T.Name + " " + Name;
  int Count = 1;
  if (R.percent(15)) {
    Count = R.percent(10) ? R.between(4, 40) : R.between(0, 3);
    Declaration += formatv("[{0}]", Count);
  }
  if (R.percent(4))
    Declaration +=
        formatv(" __attribute__((aligned({0})))", R.oneOf({8, 16, 32}));
  return {Declaration,
          formatv("FIELD({0}, {1}, {2}, {3})", Record, Name, T.Name, Count),
          T.Holds};
}

Type TypeMaker::record(Place Where) {
  std::string Name = newName(), Attributes;
  bool IsUnion = R.percent(15), IsPacked = R.percent(15);
  if (IsPacked)
    Attributes += "__attribute__((packed)) ";
  if (R.percent(8))
    Attributes += formatv("__attribute__((aligned({0}))) ",
                          R.oneOf({2, 8, 16, 32, 64, 256}));
  Place Inside{Where.Depth + 1, Where.AllowPointers && !IsUnion && !IsPacked};

  std::vector<Member> Members;
  unsigned Count = R.oneOf({0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 8});
  unsigned BitFields = R.oneOf({0, 0, 10, 60}), Holds = 0;
  for (unsigned I = 0; I != Count; ++I) {
    std::string Field = "m" + std::to_string(I);
    Members.push_back(R.percent(BitFields) ? bitField(Name, Field, IsPacked)
                                           : field(Name, Field, make(Inside)));
    Holds |= Members.back().Holds;
  }
  // Clang 15 reads past such a pair as it loads it into two registers, in a
  // plain call too. A third member makes it pass the record in another way.
  if (Holds == (Float | LooseBitField))
    Members.push_back(
        {"u8 third", formatv("FIELD({0}, third, u8, 1)", Name), 0});

  OS << formatv("typedef {0} {1}{2} {{", IsUnion ? "union" : "struct",
                Attributes, Name);
  for (const Member &M : Members)
    OS << ' ' << M.Declaration << ';';
  OS << formatv(" } {0};\nRECORD({0}", Name);
  for (const Member &M : Members)
    if (!M.Shape.empty())
      OS << ", " << M.Shape;
  OS << ");\n";
  return {Name, false, Holds};
}
