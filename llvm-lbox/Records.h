// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes the records of abi/image.h as constants in a module.

#ifndef LBOX_LLVM_RECORDS_H
#define LBOX_LLVM_RECORDS_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace llvm {
namespace lbox {

/// Every constant that this class returns is an i64, an address too.
class RecordWriter {
public:
  explicit RecordWriter(Module &M) : M(M) {}

  Constant *number(uint64_t Value) const;
  /// The address of \p Symbol, which is declared if need be.
  Constant *address(StringRef Symbol) const;
  Constant *label(StringRef Compartment) const;
  /// The address of a private copy of \p Text, with a NUL after it.
  Constant *string(StringRef Text) const;

  /// The address of a new array. It is private unless it has a \p Name.
  Constant *array(ArrayRef<Constant *> Words, StringRef Name = "") const;

  /// One of the runtime's thread-local words. Unlike the rest, a pointer.
  Constant *threadLocal(StringRef Name) const;

  /// Appends a \p Record to \p Words.
  template <typename Record, typename... Fields>
  static void append(SmallVectorImpl<Constant *> &Words, Fields... Values) {
    static_assert(sizeof(Record) == sizeof...(Values) * sizeof(uint64_t),
                  "the fields do not match abi/image.h");
    Words.append({Values...});
  }

private:
  Constant *define(Constant *Contents, StringRef Name) const;

  Module &M;
};

} // namespace lbox
} // namespace llvm

#endif
