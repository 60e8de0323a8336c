// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes the records that tell the runtime how each value of one call crosses.

#ifndef LBOX_LLVM_VALUERECORDS_H
#define LBOX_LLVM_VALUERECORDS_H

#include "llvm-lbox/Descriptor.h"
#include "llvm-lbox/Records.h"

namespace llvm {
namespace lbox {

/// One of LBOX_FIELD_*.
unsigned kindOf(const PointerField &P);

class ValueRecords : public RecordWriter {
public:
  ValueRecords(Module &M, const Entry &E, StringRef Caller, StringRef Callee,
               bool IsRelayed)
      : RecordWriter(M), E(E), Caller(Caller), Callee(Callee),
        IsRelayed(IsRelayed) {}

  /// The address of an lbox_value with these LBOX_COPY_* flags.
  Constant *describe(StringRef Name, const Layout &Element,
                     unsigned Flags) const;

private:
  Constant *describe(StringRef Holder, const Member &M) const;

  const Entry &E;
  StringRef Caller, Callee;
  bool IsRelayed;
};

} // namespace lbox
} // namespace llvm

#endif
