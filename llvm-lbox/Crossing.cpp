// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Emits the checks and copies of one call. rt-lbox/root/transfer.c has the
// functions that this code calls.

#include "llvm-lbox/Crossing.h"
#include "abi/image.h"
#include "llvm-lbox/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::lbox;

static constexpr StringLiteral FailedFlag = "__lbox_failed";

static unsigned kindOf(const PointerField &P) {
  if (!P.Handle.empty())
    return LBOX_FIELD_HANDLE;
  return P.Function.empty() ? LBOX_FIELD_DATA : LBOX_FIELD_FUNCTION;
}

static uint64_t typeOf(const PointerField &P) {
  StringRef Type = P.Handle.empty() ? P.Function : P.Handle;
  return Type.empty() || Type == "void" ? 0 : hashSignature(Type);
}

Crossing::Crossing(IRBuilderBase &B, const Entry &E, StringRef Home,
                   StringRef Caller, StringRef Callee)
    : B(B), E(E), Caller(Caller), Callee(Callee), InRoot(Home == Root),
      Records(*B.GetInsertBlock()->getModule()), Buffers(E.Params.size()) {}

Constant *Crossing::describe(const Slot &S, unsigned Flags,
                             ArrayRef<PointerField> Pointers) {
  const RecordWriter &R = Records;
  SmallVector<Constant *> Fields;
  for (const PointerField &P : Pointers)
    RecordWriter::append<lbox_field>(
        Fields, R.number(P.Offset), R.number(kindOf(P)),
        R.number(std::max<uint64_t>(P.Size, 1)), R.number(typeOf(P)));

  if (E.OnFault)
    Flags |= LBOX_COPY_RECOVERS;
  bool Masked = S.Copy && !S.Data.Mask.empty();
  SmallVector<Constant *> Record;
  RecordWriter::append<lbox_value>(
      Record, R.string(sourceName(E.Name)), R.string(S.Name), R.label(Caller),
      R.label(Callee), R.number(Flags), R.number(S.Data.Size),
      R.number(S.Data.Align),
      Masked ? R.string(fromHex(S.Data.Mask)) : R.number(0),
      R.number(Pointers.size()),
      Fields.empty() ? R.number(0) : R.array(Fields));
  return R.array(Record);
}

Value *Crossing::hasFailed() {
  return B.CreateIsNotNull(B.CreateAlignedLoad(
      B.getInt64Ty(), Records.threadLocal(FailedFlag), Align(WordSize)));
}

void Crossing::setFailure(Value *Failed) {
  B.CreateAlignedStore(B.CreateZExt(Failed, B.getInt64Ty()),
                       Records.threadLocal(FailedFlag), Align(WordSize));
}

Value *Crossing::callRuntime(StringRef Name, ArrayRef<Value *> Arguments) {
  UsesRuntime = true;
  SmallVector<Type *> Types(Arguments.size(), B.getInt64Ty());
  CallInst *Call = B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name, FunctionType::get(B.getInt64Ty(), Types, /*isVarArg=*/false)),
      Arguments);
  Call->setDoesNotThrow();
  return Call;
}

void Crossing::passWords(const Slot &S, unsigned Direction, Words &W) {
  std::string Mask = fromHex(S.Data.Mask);
  for (unsigned I = 0; I * WordSize < Mask.size(); ++I)
    if (W[I]->getType()->isIntegerTy())
      W[I] = B.CreateAnd(W[I], support::endian::read64le(&Mask[I * WordSize]));

  if (!InRoot)
    return;
  StringRef Sender = Direction == LBOX_COPY_IN ? Caller : Callee;
  for (const PointerField &P : S.Data.Pointers) {
    if (Sender == Root && kindOf(P) == LBOX_FIELD_DATA)
      continue;
    Held += Sender == Root && kindOf(P) == LBOX_FIELD_HANDLE;
    Value *&Word = W[P.Offset / WordSize];
    Word =
        callRuntime("__lbox_pass_pointer", {describe(S, Direction, P), Word});
  }
}

/// The root's side of the pair, which no one else can change. It is a zero of
/// our own instead if the pointer is null or nothing was copied.
Value *Crossing::locatePointee(const Operand &O) {
  const Staged &From = Buffers[O.Param];
  Value *Address = Caller == Root ? From.Original : From.Copy;
  BasicBlock &First = B.GetInsertBlock()->getParent()->front();
  Value *Nothing =
      IRBuilder<>(&First, First.begin()).CreateAlloca(B.getInt64Ty());
  B.CreateStore(B.getInt64(0), Nothing);
  return B.CreateSelect(
      B.CreateAnd(B.CreateIsNotNull(Address), B.CreateIsNotNull(From.Capacity)),
      B.CreateIntToPtr(Address, B.getPtrTy()), Nothing);
}

Value *Crossing::readPointee(const Operand &O) {
  Value *Count = B.CreateAlignedLoad(B.getIntNTy(O.Bits), locatePointee(O),
                                     Align(E.Params[O.Param].Data.Align));
  return B.CreateIntCast(Count, B.getInt64Ty(), O.Signed);
}

/// A length that is about to be refused has already reached the root's
/// variable.
void Crossing::takeBackLength(const Operand &O, const Staged &Buffer,
                              Value *Length) {
  Value *IsRefused = B.CreateAnd(B.CreateIsNotNull(Buffer.Original),
                                 B.CreateICmpUGT(Length, Buffer.Capacity));
  B.CreateAlignedStore(
      B.CreateTrunc(B.CreateSelect(IsRefused, Buffer.Capacity, Length),
                    B.getIntNTy(O.Bits)),
      locatePointee(O), Align(E.Params[O.Param].Data.Align));
}

/// A product that overflows becomes the largest count, which no buffer has.
/// A negative factor is such a count already.
Value *Crossing::countElements(const ElementCount &Count,
                               ArrayRef<Words> Arguments) {
  if (Count.Pointee)
    return readPointee(*Count.Pointee);
  Value *Product = B.getInt64(Count.Constant);
  for (const Operand &O : Count.Factors) {
    Value *Factor = B.CreateIntCast(
        B.CreateTrunc(Arguments[O.Param][0], B.getIntNTy(O.Bits)),
        B.getInt64Ty(), O.Signed);
    Value *Checked =
        B.CreateBinaryIntrinsic(Intrinsic::umul_with_overflow, Product, Factor);
    Product =
        B.CreateSelect(B.CreateExtractValue(Checked, 1), B.getInt64(UINT64_MAX),
                       B.CreateExtractValue(Checked, 0));
  }
  return Product;
}

Crossing::Staged Crossing::stage(const Slot &S, Value *Original, Value *Count) {
  ++Held;
  Constant *Record = describe(S, S.Copy, S.Data.Pointers);
  return {Record, Original,
          callRuntime("__lbox_stage", {Record, Original, Count}), Count};
}

void Crossing::unstage(unsigned Param) {
  const Slot &S = E.Params[Param];
  const Staged &Buffer = Buffers[Param];
  Value *Length =
      S.Count.Pointee ? readPointee(*S.Count.Pointee) : Buffer.Capacity;
  if (S.Count.Pointee &&
      (E.Params[S.Count.Pointee->Param].Copy & LBOX_COPY_OUT) && Caller == Root)
    takeBackLength(*S.Count.Pointee, Buffer, Length);
  callRuntime("__lbox_unstage", {Buffer.Record, Buffer.Original, Buffer.Copy,
                                 Buffer.Capacity, Length});
}

Value *Crossing::passBlock(Value *Address, unsigned Size) {
  if (!InRoot)
    return Address;
  Slot Block;
  Block.Name = "the stack arguments";
  Block.Copy = LBOX_COPY_IN | LBOX_COPY_REQUIRED;
  Block.Data.Size = Block.Data.Align = WordSize;
  Value *Copy = stage(Block, Address, B.getInt64(Size)).Copy;
  if (Callee != Root)
    return Copy;
  // The gate reads the block before it asks whether that was refused.
  SmallVector<Constant *> Zeros(Size, Records.number(0));
  return B.CreateSelect(B.CreateIsNull(Copy), Records.array(Zeros), Copy);
}

/// Visits the buffers whose flags meet \p Flags. One whose count is behind a
/// pointer comes after the buffer that holds the count.
static void forEachBuffer(const Entry &E, unsigned Flags,
                          function_ref<void(unsigned)> Visit) {
  for (bool Dependent : {false, true})
    for (const auto &S : enumerate(E.Params))
      if ((S.value().Copy & Flags) &&
          S.value().Count.Pointee.has_value() == Dependent)
        Visit(S.index());
}

void Crossing::passArguments(MutableArrayRef<Words> Arguments) {
  for (const auto &[S, W] : zip(E.Params, Arguments))
    if (!S.Copy)
      passWords(S, LBOX_COPY_IN, W);
  if (!InRoot)
    return;
  forEachBuffer(E, LBOX_COPY_IN | LBOX_COPY_OUT, [&](unsigned I) {
    const Slot &S = E.Params[I];
    Buffers[I] = stage(S, Arguments[I][0], countElements(S.Count, Arguments));
    Arguments[I][0] = Buffers[I].Copy;
  });
}

void Crossing::passResult(Words &Result) {
  // After a fault a relay passes the fault value back, and nothing else.
  Value *CalleeFailed = nullptr;
  if (Callee != E.Owner && InRoot && E.OnFault) {
    UsesRuntime = true;
    CalleeFailed = hasFailed();
    clearFailure();
  }
  passWords(E.Result, LBOX_COPY_OUT, Result);
  if (!Held)
    return;
  if (E.getResultBuffer())
    unstage(0);
  if (CalleeFailed)
    setFailure(B.CreateOr(CalleeFailed, hasFailed()));
  forEachBuffer(E, LBOX_COPY_OUT, [&](unsigned I) {
    if (&E.Params[I] != E.getResultBuffer())
      unstage(I);
  });
  callRuntime("__lbox_release", B.getInt64(Held));
}
