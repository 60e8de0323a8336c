// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// How values travel through a gate: as words, each an i64, a float or a double.
//
// A gate never takes a narrow integer, since the optimiser would then assume
// that the sender had extended it. It never takes a stack argument either,
// since the two sides have different stacks: words that registers do not hold
// go in a block of memory, whose address takes the last integer register.

#ifndef LBOX_LLVM_WIRE_H
#define LBOX_LLVM_WIRE_H

#include "llvm-lbox/Descriptor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class FunctionType;
class IRBuilderBase;
class LLVMContext;
class Type;
class Value;

namespace lbox {

constexpr unsigned WordSize = 8;
/// Of each kind: a0 to a7, and fa0 to fa7.
constexpr unsigned ArgumentRegisters = 8;

/// The words of one parameter or result.
using Words = SmallVector<Value *, 2>;

/// The type that \p Text names, or null if it names none that can cross.
Type *parseSlotType(StringRef Text, LLVMContext &Context);

/// The number of words in the type that \p Text names, if that can cross.
Optional<unsigned> countWords(StringRef Text);

bool fitsInRegisters(const Entry &E);

/// Room for \p Count words in the frame of the function that \p B is in.
Value *allocateWords(IRBuilderBase &B, unsigned Count);

Words toWords(IRBuilderBase &B, Value *V, Extension Extend);
Value *fromWords(IRBuilderBase &B, Type *T, ArrayRef<Value *> From);
/// The constant whose words are \p Bytes; null if \p T is void.
Value *constantFromWords(IRBuilderBase &B, Type *T, StringRef Bytes);

/// The arrangement of one entry's words in a call to its gate.
class Wire {
public:
  Wire(const Entry &E, LLVMContext &Context);

  FunctionType *getGateType() const { return GateType; }
  /// The number of words that travel in the block.
  unsigned getBlockSize() const { return BlockSize; }

  /// Writes the block, if there is one, and returns the words for registers.
  SmallVector<Value *> send(IRBuilderBase &B, ArrayRef<Words> Params,
                            Value *Block) const;
  /// The reverse of send.
  SmallVector<Words> receive(IRBuilderBase &B, ArrayRef<Value *> Registers,
                             Value *Block) const;

  /// Joins words into the value that the gate returns; null if it is void.
  Value *sendResult(IRBuilderBase &B, ArrayRef<Value *> Result) const;
  static Words receiveResult(IRBuilderBase &B, Value *Returned);

private:
  struct Place {
    Type *WordType;
    unsigned Param;
    bool InBlock;
  };

  SmallVector<Place> Places;
  unsigned ParamCount;
  unsigned BlockSize = 0;
  FunctionType *GateType;
};

} // namespace lbox
} // namespace llvm

#endif
