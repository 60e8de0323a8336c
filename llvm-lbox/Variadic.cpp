// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// On RISC-V, variable arguments take the integer registers that the named ones
// leave, then the stack, and va_start sees them as one array of words. A gate
// that passes the same named arguments and then those words recreates the call.

#include "llvm-lbox/Variadic.h"
#include "abi/gate.h"
#include "llvm-lbox/Records.h"
#include "llvm-lbox/Wire.h"
#include "llvm/ADT/Triple.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::lbox;

static constexpr StringLiteral Announcement = "__lbox_variadic";
/// The callee's address is in the low half, and the count in the high.
static constexpr unsigned CountShift = 32;

/// A 16-byte value starts at an even word. Gives each word that this skips a
/// zero, since it would hold whatever was there, and returns the new call.
static CallBase &fillGaps(CallBase &Call, unsigned &VariableWords) {
  const DataLayout &Data = Call.getModule()->getDataLayout();
  unsigned Named = Call.getFunctionType()->getNumParams();
  unsigned Integers = 0, Floats = 0;
  SmallVector<Value *> Arguments;
  SmallVector<AttributeSet> Attributes;
  for (const Use &Argument : Call.args()) {
    Type *T = Argument->getType();
    bool IsVariable = Argument.getOperandNo() >= Named;
    unsigned Size = divideCeil(Data.getTypeStoreSize(T), WordSize);
    bool Skips = Data.getABITypeAlign(T) > WordSize && Integers % 2 &&
                 (IsVariable || Integers > ArgumentRegisters);
    if (Skips && IsVariable) {
      Arguments.push_back(
          ConstantInt::get(Type::getInt64Ty(T->getContext()), 0));
      Attributes.emplace_back();
    }
    Arguments.push_back(Argument);
    Attributes.push_back(
        Call.getAttributes().getParamAttrs(Argument.getOperandNo()));

    if (IsVariable || !T->isFloatingPointTy() || Size > 1 ||
        Floats++ >= ArgumentRegisters)
      Integers += Skips + Size;
    if (IsVariable)
      VariableWords += Skips + Size;
  }
  if (Arguments.size() == Call.arg_size())
    return Call;

  IRBuilder<> B(&Call);
  FunctionCallee Callee(Call.getFunctionType(), Call.getCalledOperand());
  CallBase *Filled;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    Filled = B.CreateInvoke(Callee, Invoke->getNormalDest(),
                            Invoke->getUnwindDest(), Arguments);
  else
    Filled = B.CreateCall(Callee, Arguments);
  AttributeList Old = Call.getAttributes();
  Filled->setAttributes(AttributeList::get(B.getContext(), Old.getFnAttrs(),
                                           Old.getRetAttrs(), Attributes));
  Call.replaceAllUsesWith(Filled);
  Call.eraseFromParent();
  return *Filled;
}

/// The word is put back after the call, for the sake of a call that a signal
/// handler has come in front of.
CallBase &lbox::announceVariadicCall(CallBase &Original) {
  unsigned Count = 0;
  CallBase &Call = fillGaps(Original, Count);
  IRBuilder<> B(&Call);
  Value *Word = RecordWriter(*Call.getModule()).threadLocal(Announcement);
  Value *Outer = B.CreateLoad(B.getInt64Ty(), Word);
  B.CreateStore(
      B.CreateOr(B.CreatePtrToInt(Call.getCalledOperand(), B.getInt64Ty()),
                 uint64_t(Count) << CountShift),
      Word);
  if (!Call.isTerminator()) {
    B.SetInsertPoint(Call.getParent(), std::next(Call.getIterator()));
    B.CreateStore(Outer, Word);
  }
  return Call;
}

void lbox::announceVariadicCalls(Module &M,
                                 function_ref<bool(StringRef)> IsEntry) {
  TargetLibraryInfoImpl Library{Triple(M.getTargetTriple())};
  auto MayReachStub = [&](const CallBase &Call) {
    const Function *F = Call.getCalledFunction();
    LibFunc Known;
    return !F || IsEntry(F->getName()) ||
           (F->isDeclaration() && !F->isIntrinsic() &&
            !Library.getLibFunc(*F, Known));
  };
  SmallVector<CallBase *> Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Call->getFunctionType()->isVarArg() && !Call->isMustTailCall() &&
            MayReachStub(*Call))
          Calls.push_back(Call);
  for (CallBase *Call : Calls)
    announceVariadicCall(*Call);
}

Value *lbox::takeVariadicCount(IRBuilderBase &B) {
  Function *Stub = B.GetInsertBlock()->getParent();
  Value *Word =
      B.CreateLoad(B.getInt64Ty(),
                   RecordWriter(*Stub->getParent()).threadLocal(Announcement));
  Value *IsForUs =
      B.CreateICmpEQ(B.CreateAnd(Word, maskTrailingOnes<uint64_t>(CountShift)),
                     B.CreatePtrToInt(Stub, B.getInt64Ty()));
  return B.CreateSelect(IsForUs, B.CreateLShr(Word, CountShift),
                        B.getInt64(UINT64_MAX));
}

void lbox::spreadVariadicWords(IRBuilderBase &B, Value *Address, Value *Count,
                               SmallVectorImpl<Value *> &Arguments) {
  Value *All = allocateWords(B, LBOX_VARIADIC_WORDS);
  Align Aligned(WordSize);
  B.CreateMemSet(All, B.getInt8(0), LBOX_VARIADIC_WORDS * WordSize, Aligned);
  Count = B.CreateBinaryIntrinsic(Intrinsic::umin, Count,
                                  B.getInt64(LBOX_VARIADIC_WORDS));
  B.CreateMemCpy(All, Aligned, B.CreateIntToPtr(Address, B.getPtrTy()), Aligned,
                 B.CreateMul(Count, B.getInt64(WordSize)));
  for (unsigned I = 0; I != LBOX_VARIADIC_WORDS; ++I)
    Arguments.push_back(B.CreateLoad(
        B.getInt64Ty(), B.CreateConstGEP1_64(B.getInt64Ty(), All, I)));
}
