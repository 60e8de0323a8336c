// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The descriptor of an entry: all that is needed to make its gates without
// seeing its source. Clang writes descriptors and lld reads them back.

#ifndef LBOX_LLVM_DESCRIPTOR_H
#define LBOX_LLVM_DESCRIPTOR_H

#include "llvm/ADT/Optional.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace llvm {
namespace lbox {

/// An integer parameter, the integer that a parameter points to, or the result.
struct Operand {
  unsigned Param = 0;
  unsigned Bits = 0;
  bool Signed = false;
  bool IsResult = false;
};

/// The number of elements in a buffer: the product of all that is given.
struct ElementCount {
  uint64_t Constant = 1;
  std::vector<Operand> Factors;
  /// Holds the capacity on entry and the length on return.
  Optional<Operand> Pointee;
};

struct PointerField;

/// What the bytes of a value mean.
struct Layout {
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// The bits that hold data, in hex, two digits a byte; empty if all do.
  /// Clearing the rest both hides padding and normalises each bool.
  std::string Mask;
  std::vector<PointerField> Pointers;
};

/// A buffer or string that an element points to, and that is copied with it.
struct Member {
  /// For messages only.
  std::string Name;
  /// LBOX_COPY_* flags.
  unsigned Copy = 0;
  /// If CountBits is not 0, the offset of the count in the element.
  uint64_t Count = 1;
  unsigned CountBits = 0;
  bool Signed = false;
  Layout Data;
};

/// A pointer inside a value.
struct PointerField {
  uint64_t Offset = 0;
  /// The size of what it points to; 0 if that is incomplete or a function.
  uint64_t Size = 0;
  /// The C type of the function that it points to, if it does.
  std::string Function;
  /// The C type that it points to, if it crosses as a handle.
  std::string Handle;
  Optional<Member> Target;
  /// It does not cross at all.
  bool IsPrivate = false;
};

/// What the caller gets for a pointer that the callee returns or stores.
struct Returned {
  /// LBOX_COPY_* flags, if it gets a copy.
  unsigned Copy = 0;
  ElementCount Count;
  Layout Data;
  /// Otherwise, the parameter whose buffer it points into.
  unsigned Into = 0;
};

/// The values that an integer may have. An unsigned bound is held as its bits.
struct Range {
  int64_t Least = 0, Most = 0;
  bool Signed = false;
};

enum class Extension { None, Sign, Zero };

/// A parameter or the result, as the calling convention lowers it.
struct Slot {
  /// For messages only.
  std::string Name;
  /// In the syntax of the IR.
  std::string Type = "void";
  Extension Extend = Extension::None;
  /// LBOX_COPY_* flags if this points to a buffer that is copied, or else 0.
  unsigned Copy = 0;
  ElementCount Count;
  /// One element of that buffer. With no buffer, the value itself, with each
  /// of its scalars in 8 bytes of its own.
  Layout Data;
  Optional<Range> Legal;
  /// How many elements are copied back, if not all.
  Optional<ElementCount> Filled;
  Optional<Returned> Returns;
  /// Its copy or handle outlasts the call, until the keeper, if any, is
  /// released.
  bool IsKept = false;
  Optional<Operand> Keeper;
  bool Releases = false;
  /// A returned copy crosses as its original.
  bool TakesReturned = false;

  /// Does it use what the root remembers between calls? Then no one else may
  /// call its entry.
  bool needsRoot() const;
};

struct Entry {
  /// The function's symbol in its owner's namespace.
  std::string Name;
  std::string Owner;
  /// Who may call it, apart from the root.
  std::vector<std::string> Callers;
  /// Its C type. A function pointer of that type may stand for it.
  std::string Signature;
  std::vector<Slot> Params;
  Slot Result;
  bool NoReturn = false;
  /// The last two parameters are the address and the number of the words that
  /// hold the variable arguments.
  bool Variadic = false;
  /// What a call returns after a fault, in hex: the words of the result, or the
  /// contents of the buffer for a large one.
  Optional<std::string> OnFault;
  /// If it asks who called it: the function that a gate calls in its place,
  /// which takes the caller's label after the other parameters.
  std::string Asker;

  bool admits(StringRef Compartment) const;

  /// The compartment that holds the gate for \p Caller. That is the owner,
  /// unless the root must check or copy what siblings pass: then it relays.
  StringRef gateHost(StringRef Caller) const;

  /// The parameter through which a large result is returned, if it is.
  const Slot *getResultBuffer() const;

  /// The entry that the root calls when it relays. It names the true caller to
  /// one that asks.
  Entry getRelayed() const;

  /// Visits each pointer in the parameters and the result.
  void forEachPointer(function_ref<void(const PointerField &)> Visit) const;
};

/// A 64-bit integer.
Slot wordSlot(StringRef Name);

bool haveSameContract(const Slot &A, const Slot &B);

/// Names the first point on which two descriptors of one entry disagree.
Optional<std::string> findDisagreement(const Entry &A, const Entry &B);

/// The number by which the runtime compares C function types. Never 0.
uint64_t hashSignature(StringRef Signature);

} // namespace lbox
} // namespace llvm

#endif
