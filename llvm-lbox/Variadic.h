// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Variable arguments, which cross a gate as a buffer of words.
//
// A stub cannot tell how many words its caller passed, and the rest are the
// caller's secrets. So each variadic call that might reach a stub leaves the
// number, with the callee's address, in a thread-local word.

#ifndef LBOX_LLVM_VARIADIC_H
#define LBOX_LLVM_VARIADIC_H

#include "llvm/IR/IRBuilder.h"

namespace llvm {
namespace lbox {

/// Returns the call, which may be a new one.
CallBase &announceVariadicCall(CallBase &Call);

/// Announces each call that is by pointer, to an entry, or to a function that
/// is neither in \p M nor in the C library.
void announceVariadicCalls(Module &M, function_ref<bool(StringRef)> IsEntry);

/// In a stub: the number that its caller announced, or more than any limit.
Value *takeVariadicCount(IRBuilderBase &B);

/// In a gate: appends the \p Count words at \p Address to \p Arguments, and
/// zeros up to LBOX_VARIADIC_WORDS.
void spreadVariadicWords(IRBuilderBase &B, Value *Address, Value *Count,
                         SmallVectorImpl<Value *> &Arguments);

} // namespace lbox
} // namespace llvm

#endif
