// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Cuts values into words and gives each word a register or a place in the
// block.

#include "llvm-lbox/Wire.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::lbox;

/// The calling convention passes anything larger by reference.
static constexpr unsigned MaxWords = 2;

static bool usesFloatRegister(const Type *T) {
  return T->isFloatTy() || T->isDoubleTy();
}

static unsigned countElements(const Type *T) {
  return T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
}

static Type *elementType(Type *T, unsigned Index) {
  return ExtractValueInst::getIndexedType(T, Index);
}

static unsigned scalarBits(const Type *T) {
  return T->isPointerTy() ? 64 : T->getPrimitiveSizeInBits().getFixedSize();
}

/// Appends the type of each word of \p T. False if \p T cannot cross.
static bool appendWordTypes(Type *T, SmallVectorImpl<Type *> &Out) {
  if (T->isAggregateType()) {
    if (!countElements(T) || countElements(T) > MaxWords)
      return false;
    return all_of(seq(0U, countElements(T)), [&](unsigned I) {
      return appendWordTypes(elementType(T, I), Out);
    });
  }
  if (usesFloatRegister(T))
    Out.push_back(T);
  else if (T->isIntOrPtrTy() || T->isFloatingPointTy())
    Out.append(divideCeil(scalarBits(T), 64),
               Type::getInt64Ty(T->getContext()));
  else if (!T->isVoidTy())
    return false;
  return Out.size() <= MaxWords;
}

static SmallVector<Type *, MaxWords> wordTypes(Type *T) {
  SmallVector<Type *, MaxWords> Types;
  appendWordTypes(T, Types);
  return Types;
}

Type *lbox::parseSlotType(StringRef Text, LLVMContext &Context) {
  if (Text == "void")
    return Type::getVoidTy(Context);
  SMDiagnostic Unused;
  Type *T = parseType(Text.str(), Unused, Module("", Context));
  SmallVector<Type *, MaxWords> Types;
  return T && appendWordTypes(T, Types) ? T : nullptr;
}

/// For questions about types that no module is at hand for.
static LLVMContext &scratchContext() {
  static thread_local LLVMContext Context;
  return Context;
}

Optional<unsigned> lbox::countWords(StringRef Text) {
  if (Type *T = parseSlotType(Text, scratchContext()))
    return wordTypes(T).size();
  return None;
}

bool lbox::fitsInRegisters(const Entry &E) {
  return Wire(E, scratchContext()).getBlockSize() == 0;
}

Value *lbox::allocateWords(IRBuilderBase &B, unsigned Count) {
  BasicBlock &First = B.GetInsertBlock()->getParent()->front();
  return IRBuilder<>(&First, First.begin())
      .CreateAlloca(ArrayType::get(B.getInt64Ty(), Count));
}

Words lbox::toWords(IRBuilderBase &B, Value *V, Extension Extend) {
  Type *T = V->getType();
  Words Result;
  if (T->isAggregateType()) {
    for (unsigned I : seq(0U, countElements(T)))
      Result.append(toWords(B, B.CreateExtractValue(V, I), Extension::None));
  } else if (usesFloatRegister(T)) {
    Result.push_back(V);
  } else if (!T->isVoidTy()) {
    unsigned Bits = scalarBits(T);
    Value *Whole = B.CreateIntCast(
        B.CreateBitOrPointerCast(V, B.getIntNTy(Bits)),
        B.getIntNTy(alignTo(Bits, 64)), Extend == Extension::Sign);
    for (unsigned Shift = 0; Shift < Bits; Shift += 64)
      Result.push_back(B.CreateTrunc(Shift ? B.CreateLShr(Whole, Shift) : Whole,
                                     B.getInt64Ty()));
  }
  return Result;
}

Value *lbox::fromWords(IRBuilderBase &B, Type *T, ArrayRef<Value *> From) {
  if (T->isAggregateType()) {
    Value *Result = PoisonValue::get(T);
    for (unsigned I : seq(0U, countElements(T))) {
      Type *Element = elementType(T, I);
      Result = B.CreateInsertValue(Result, fromWords(B, Element, From), I);
      From = From.drop_front(wordTypes(Element).size());
    }
    return Result;
  }
  if (usesFloatRegister(T))
    return From[0];
  Type *Integer = B.getIntNTy(scalarBits(T));
  Value *Whole = B.CreateZExtOrTrunc(From[0], Integer);
  if (scalarBits(T) > 64)
    Whole = B.CreateOr(Whole, B.CreateShl(B.CreateZExt(From[1], Integer), 64));
  return B.CreateBitOrPointerCast(Whole, T);
}

Value *lbox::constantFromWords(IRBuilderBase &B, Type *T, StringRef Bytes) {
  Words From;
  for (Type *Word : wordTypes(T)) {
    uint64_t Bits =
        support::endian::read64le(&Bytes.data()[From.size() * WordSize]);
    From.push_back(B.CreateBitCast(B.getIntN(scalarBits(Word), Bits), Word));
  }
  return From.empty() ? nullptr : fromWords(B, T, From);
}

Wire::Wire(const Entry &E, LLVMContext &Context) : ParamCount(E.Params.size()) {
  for (unsigned I : seq(0U, ParamCount))
    for (Type *T : wordTypes(parseSlotType(E.Params[I].Type, Context)))
      Places.push_back({T, I, false});

  unsigned Floats = count_if(
      Places, [](const Place &P) { return usesFloatRegister(P.WordType); });
  bool NeedsBlock =
      Floats > ArgumentRegisters || Places.size() - Floats > ArgumentRegisters;
  unsigned FreeIntegers = ArgumentRegisters - NeedsBlock;
  unsigned FreeFloats = ArgumentRegisters;

  SmallVector<Type *> Registers;
  for (Place &P : Places) {
    unsigned &Free = usesFloatRegister(P.WordType) ? FreeFloats : FreeIntegers;
    P.InBlock = Free == 0;
    if (P.InBlock) {
      ++BlockSize;
    } else {
      --Free;
      Registers.push_back(P.WordType);
    }
  }
  if (NeedsBlock)
    Registers.push_back(Type::getInt64Ty(Context));

  auto Result = wordTypes(parseSlotType(E.Result.Type, Context));
  GateType =
      FunctionType::get(Result.empty() ? Type::getVoidTy(Context)
                                       : StructType::get(Context, Result),
                        Registers, /*isVarArg=*/false);
}

SmallVector<Value *> Wire::send(IRBuilderBase &B, ArrayRef<Words> Params,
                                Value *Block) const {
  SmallVector<Value *> All;
  for (const Words &W : Params)
    append_range(All, W);

  SmallVector<Value *> Registers;
  unsigned Index = 0;
  for (const auto &[P, Word] : zip(Places, All)) {
    if (!P.InBlock) {
      Registers.push_back(Word);
      continue;
    }
    // A float is widened, so that no byte of the block is left over.
    Value *Bits = B.CreateBitCast(Word, B.getIntNTy(scalarBits(P.WordType)));
    B.CreateStore(B.CreateZExt(Bits, B.getInt64Ty()),
                  B.CreateConstGEP1_64(B.getInt64Ty(), Block, Index++));
  }
  return Registers;
}

SmallVector<Words> Wire::receive(IRBuilderBase &B, ArrayRef<Value *> Registers,
                                 Value *Block) const {
  SmallVector<Words> Params(ParamCount);
  unsigned InBlock = 0, InRegisters = 0;
  for (const Place &P : Places)
    Params[P.Param].push_back(
        P.InBlock
            ? B.CreateLoad(P.WordType, B.CreateConstGEP1_64(B.getInt64Ty(),
                                                            Block, InBlock++))
            : Registers[InRegisters++]);
  return Params;
}

Value *Wire::sendResult(IRBuilderBase &B, ArrayRef<Value *> Result) const {
  return Result.empty() ? nullptr
                        : fromWords(B, GateType->getReturnType(), Result);
}

Words Wire::receiveResult(IRBuilderBase &B, Value *Returned) {
  return toWords(B, Returned, Extension::None);
}
