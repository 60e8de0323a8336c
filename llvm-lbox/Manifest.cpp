// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Manifests as YAML. What is read is validated, so that the gate generator can
// trust a descriptor's indices and sizes.

#include "llvm-lbox/Manifest.h"
#include "abi/image.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Wire.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace llvm::lbox;

/// Covers the manifest and the gate protocol that the object's code follows.
static constexpr unsigned FormatVersion = 1;

LLVM_YAML_IS_SEQUENCE_VECTOR(PointerField)
LLVM_YAML_IS_SEQUENCE_VECTOR(Operand)
LLVM_YAML_IS_SEQUENCE_VECTOR(Slot)
LLVM_YAML_IS_SEQUENCE_VECTOR(Entry)
LLVM_YAML_IS_SEQUENCE_VECTOR(Variable)
LLVM_YAML_IS_DOCUMENT_LIST_VECTOR(Manifest)

static std::string validateName(StringRef Name) {
  return toString(checkCompartmentName(Name));
}

static bool isHexOfSize(StringRef Text, uint64_t Bytes) {
  return Text.size() == 2 * Bytes && all_of(Text, isHexDigit);
}

static std::string validateLayout(const Layout &L) {
  if (!isPowerOf2_64(L.Align))
    return "an alignment is not a power of two";
  if (!L.Mask.empty() && !isHexOfSize(L.Mask, L.Size))
    return "a mask does not fit its value";
  uint64_t End = 0;
  for (const PointerField &P : L.Pointers) {
    if (P.Offset < End || L.Size < WordSize || P.Offset > L.Size - WordSize)
      return "a pointer is out of order, or outside its value";
    End = P.Offset + WordSize;
  }
  return "";
}

static std::string validateSlot(const Slot &S) {
  Optional<unsigned> Words = countWords(S.Type);
  if (!Words)
    return "'" + S.Type + "' is not a type that can cross a gate";
  if (S.Copy ? S.Type != "ptr" : S.Data.Size != *Words * WordSize)
    return "a layout does not fit its type";
  auto IsMisplaced = [](const PointerField &P) { return P.Offset % WordSize; };
  if (!S.Copy && any_of(S.Data.Pointers, IsMisplaced))
    return "a pointer does not fill a register";
  return validateLayout(S.Data);
}

static std::string validateCount(const Entry &E, const ElementCount &Count) {
  auto ParamOf = [&](const Operand &O) {
    bool InRange = O.Param < E.Params.size() && O.Bits && O.Bits <= 64;
    return InRange ? &E.Params[O.Param] : nullptr;
  };
  for (const Operand &O : Count.Factors)
    if (!ParamOf(O) || ParamOf(O)->Type != "i" + utostr(O.Bits))
      return "a count names no integer parameter";
  if (Count.Pointee) {
    const Slot *S = ParamOf(*Count.Pointee);
    if (!S || !(S->Copy & LBOX_COPY_IN) || S->Count.Pointee ||
        S->Data.Size * 8 != Count.Pointee->Bits)
      return "a count names no pointer to an integer";
  }
  return "";
}

static std::string validateShape(const Entry &E) {
  if (E.Result.Copy)
    return "a result has a contract";
  if (E.Variadic && (E.Params.size() < 2 || E.Params.back().Type != "i64" ||
                     !E.Params.end()[-2].Copy))
    return "a variadic entry has no place for its arguments";
  const Slot *Buffer = E.getResultBuffer();
  if (Buffer && !Buffer->Copy)
    return "a result has no buffer";
  if (E.OnFault &&
      !isHexOfSize(*E.OnFault, (Buffer ? *Buffer : E.Result).Data.Size))
    return "a fault value does not fit its result";
  return "";
}

namespace llvm {
namespace yaml {

template <> struct MappingTraits<PointerField> {
  static void mapping(IO &IO, PointerField &P) {
    IO.mapOptional("offset", P.Offset, uint64_t(0));
    IO.mapOptional("size", P.Size, uint64_t(0));
    IO.mapOptional("function", P.Function, std::string());
    IO.mapOptional("handle", P.Handle, std::string());
  }
};

template <> struct MappingTraits<Operand> {
  static void mapping(IO &IO, Operand &O) {
    IO.mapRequired("param", O.Param);
    IO.mapRequired("bits", O.Bits);
    IO.mapOptional("signed", O.Signed, false);
  }
};

template <> struct ScalarEnumerationTraits<Extension> {
  static void enumeration(IO &IO, Extension &E) {
    IO.enumCase(E, "none", Extension::None);
    IO.enumCase(E, "sign", Extension::Sign);
    IO.enumCase(E, "zero", Extension::Zero);
  }
};

template <> struct MappingTraits<Slot> {
  static void mapping(IO &IO, Slot &S) {
    IO.mapRequired("name", S.Name);
    IO.mapRequired("type", S.Type);
    IO.mapOptional("extend", S.Extend, Extension::None);
    IO.mapOptional("copy", S.Copy, 0U);
    IO.mapOptional("count", S.Count.Constant, uint64_t(1));
    IO.mapOptional("factors", S.Count.Factors);
    IO.mapOptional("pointee", S.Count.Pointee);
    IO.mapRequired("size", S.Data.Size);
    IO.mapOptional("align", S.Data.Align, uint64_t(1));
    IO.mapOptional("mask", S.Data.Mask, std::string());
    IO.mapOptional("pointers", S.Data.Pointers);
  }
  static std::string validate(IO &IO, Slot &S) {
    return IO.outputting() ? "" : validateSlot(S);
  }
};

template <> struct MappingTraits<Entry> {
  static void mapping(IO &IO, Entry &E) {
    IO.mapRequired("name", E.Name);
    IO.mapRequired("owner", E.Owner);
    IO.mapOptional("callers", E.Callers);
    IO.mapRequired("signature", E.Signature);
    IO.mapOptional("noreturn", E.NoReturn, false);
    IO.mapOptional("variadic", E.Variadic, false);
    IO.mapOptional("on-fault", E.OnFault);
    IO.mapOptional("params", E.Params);
    IO.mapRequired("result", E.Result);
  }
  static std::string validate(IO &, Entry &E) {
    std::string Problem = validateName(E.Owner);
    for (const std::string &Caller : E.Callers)
      if (Problem.empty())
        Problem = validateName(Caller);
    for (const Slot &S : E.Params)
      if (Problem.empty())
        Problem = S.Type == "void" ? "a parameter is void"
                                   : validateCount(E, S.Count);
    return Problem.empty() ? validateShape(E) : Problem;
  }
};

template <> struct MappingTraits<Variable> {
  static void mapping(IO &IO, Variable &V) {
    IO.mapRequired("name", V.Name);
    IO.mapRequired("owner", V.Owner);
  }
  static std::string validate(IO &, Variable &V) {
    return validateName(V.Owner);
  }
};

template <> struct MappingTraits<Manifest> {
  static void mapping(IO &IO, Manifest &M) {
    unsigned Version = FormatVersion;
    IO.mapRequired("version", Version);
    if (Version != FormatVersion)
      return IO.setError("it has version " + Twine(Version) +
                         " and this toolchain reads version " +
                         Twine(FormatVersion));
    IO.mapRequired("owner", M.Owner);
    IO.mapOptional("entries", M.Entries);
    IO.mapOptional("variables", M.Variables);
  }
  static std::string validate(IO &, Manifest &M) {
    return validateName(M.Owner);
  }
};

} // namespace yaml
} // namespace llvm

std::string lbox::writeManifest(Manifest M) {
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Out(OS);
  Out << M;
  return Text;
}

Expected<std::vector<Manifest>> lbox::readManifests(StringRef Text) {
  std::string Problem;
  auto KeepFirst = [](const SMDiagnostic &Diagnostic, void *Context) {
    auto &First = *static_cast<std::string *>(Context);
    if (First.empty())
      First = Diagnostic.getMessage().str();
  };
  std::vector<Manifest> Manifests;
  yaml::Input In(Text, nullptr, KeepFirst, &Problem);
  In >> Manifests;
  if (In.error() || Manifests.empty())
    return createStringError(inconvertibleErrorCode(),
                             Problem.empty() ? "it is empty" : Problem);
  return Manifests;
}
