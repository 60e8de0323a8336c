// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Generates stubs, gates and thunks.

#include "llvm-lbox/GateGenerator.h"
#include "abi/gate.h"
#include "llvm-lbox/Crossing.h"
#include "llvm-lbox/Names.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace llvm::lbox;

static FunctionType *entryType(const Entry &E, LLVMContext &Context,
                               bool WithCaller = false) {
  SmallVector<Type *> Params;
  for (const Slot &S : E.Params)
    Params.push_back(parseSlotType(S.Type, Context));
  if (WithCaller)
    Params.push_back(Type::getInt64Ty(Context));
  return FunctionType::get(parseSlotType(E.Result.Type, Context), Params,
                           /*isVarArg=*/false);
}

/// The attributes that the calling convention needs, and no promise about a
/// value: the other side need not keep it.
static AttributeList entryAttributes(const Entry &E, LLVMContext &Context) {
  auto Of = [&](const Slot &S) {
    AttrBuilder Attributes(Context);
    if (S.Extend != Extension::None)
      Attributes.addAttribute(S.Extend == Extension::Sign ? Attribute::SExt
                                                          : Attribute::ZExt);
    return AttributeSet::get(Context, Attributes);
  };
  return AttributeList::get(Context, {}, Of(E.Result),
                            to_vector(map_range(E.Params, Of)));
}

static std::string refusal(unsigned Reason) {
  return ("csrwi " + Twine(LBOX_REFUSE_CSR) + ", " + Twine(Reason)).str();
}

static void emitAssembly(IRBuilderBase &B, StringRef Text,
                         ArrayRef<Value *> Symbols = {}) {
  auto Types =
      to_vector(map_range(Symbols, [](Value *V) { return V->getType(); }));
  auto *T = FunctionType::get(B.getVoidTy(), Types, /*isVarArg=*/false);
  std::string Constraints =
      join(std::vector<StringRef>(Symbols.size(), "i"), ",");
  B.CreateCall(InlineAsm::get(T, Text, Constraints, /*hasSideEffects=*/true),
               Symbols);
  B.CreateUnreachable();
}

/// Lets a debugger see \p Body where it is inlined into \p Gate.
static void addDebugInfo(IRBuilderBase &B, Function &Gate,
                         const Function *Body) {
  DISubprogram *Of = Body ? Body->getSubprogram() : nullptr;
  if (!Of || !Of->getUnit())
    return;
  DIBuilder Builder(*Gate.getParent(), /*AllowUnresolved=*/false,
                    Of->getUnit());
  DISubprogram *Program = Builder.createFunction(
      Of->getFile(), Gate.getName(), "", Of->getFile(), Of->getLine(),
      Builder.createSubroutineType(Builder.getOrCreateTypeArray(None)),
      Of->getLine(), DINode::FlagArtificial, DISubprogram::SPFlagDefinition);
  Builder.finalizeSubprogram(Program);
  Gate.setSubprogram(Program);
  B.SetCurrentDebugLocation(
      DILocation::get(Gate.getContext(), Of->getLine(), 0, Program));
}

Function *GateGenerator::declare(StringRef Name, FunctionType *T) {
  auto *F = cast<Function>(M.getOrInsertFunction(Name, T).getCallee());
  F->setDSOLocal(true);
  return F;
}

/// The inliner joins only functions that have the same target, so the new one
/// takes that of \p Like, or else of any function.
Function *GateGenerator::define(StringRef Name, FunctionType *T,
                                GlobalValue::LinkageTypes Linkage,
                                const Function *Like) {
  Function *F = declare(Name, T);
  F->setLinkage(Linkage);
  F->setComdat(M.getOrInsertComdat(Name));
  F->setDoesNotThrow();
  for (auto It = M.begin(); !Like && It != M.end(); ++It)
    if (It->hasFnAttribute("target-features"))
      Like = &*It;
  for (StringRef Kind : {"target-cpu", "tune-cpu", "target-features"})
    if (Like && Like->hasFnAttribute(Kind))
      F->addFnAttr(Like->getFnAttribute(Kind));
  BasicBlock::Create(M.getContext(), "", F);
  return F;
}

GlobalValue *GateGenerator::getBody(const Entry &E) {
  if (GlobalValue *Known = M.getNamedValue(E.Name))
    return Known;
  return declare(E.Name, entryType(E, M.getContext(), E.TakesCaller));
}

static Function *findDefinition(const Module &M, StringRef Name) {
  Function *F = M.getFunction(Name);
  return F && !F->isDeclaration() ? F : nullptr;
}

Function *GateGenerator::getStub(const Entry &E) {
  if (Function *Known = findDefinition(M, stubSymbol(E)))
    return Known;
  LLVMContext &Context = M.getContext();
  Function *Stub = define(stubSymbol(E), entryType(E, Context),
                          GlobalValue::LinkOnceODRLinkage, nullptr);
  Stub->setAttributes(
      entryAttributes(E, Context)
          .addFnAttributes(
              Context,
              AttrBuilder(Context, Stub->getAttributes().getFnAttrs())));
  Stub->addFnAttr(Attribute::InlineHint);
  IRBuilder<> B(&Stub->front());

  Wire W(E, Context);
  StringRef Host = E.gateHost(Home);
  Function *Gate = declare(qualify(Host, gateSymbol(E, Home)), W.getGateType());
  Gate->addFnAttr(CalleeAttribute, Host);
  Gate->setDoesNotThrow();

  Value *Block = nullptr;
  if (W.getBlockSize())
    Block = B.CreateAlloca(ArrayType::get(B.getInt64Ty(), W.getBlockSize()));
  SmallVector<Words> Arguments;
  for (const auto &[S, Argument] : zip(E.Params, Stub->args()))
    Arguments.push_back(toWords(B, &Argument, S.Extend));

  Crossing Call(B, E, Home, Home, Host);
  Call.passArguments(Arguments);
  SmallVector<Value *> Registers = W.send(B, Arguments, Block);
  if (Block)
    Registers.push_back(Call.passBlock(B.CreatePtrToInt(Block, B.getInt64Ty()),
                                       W.getBlockSize()));
  CallInst *Returned = B.CreateCall(Gate, Registers);
  Returned->setTailCallKind(CallInst::TCK_NoTail);
  if (E.NoReturn) {
    emitAssembly(B, refusal(LBOX_REFUSED_NORETURN));
    return Stub;
  }

  Words Result = Wire::receiveResult(B, Returned);
  Call.passResult(Result);
  B.CreateRet(Result.empty() ? nullptr
                             : fromWords(B, Stub->getReturnType(), Result));
  return Stub;
}

/// The libraries for -msave-restore are entered with t0 and leave with a plain
/// return, and a gate can spare neither.
static void keepFrameCodeInline(Function &Gate) {
  Gate.addFnAttr("disable-tail-calls", "true");
  StringRef Features =
      Gate.getFnAttribute("target-features").getValueAsString();
  if (Features.contains("+save-restore"))
    Gate.addFnAttr("target-features", (Features + ",-save-restore").str());
}

/// Runs \p EmitCall with the runtime's note of the innermost callback's frame
/// brought up to date; longjmp reads it. The optimiser drops the note if the
/// callback calls nothing.
static Value *withFrameNoted(IRBuilderBase &B,
                             function_ref<Value *()> EmitCall) {
  Value *Note = B.CreateIntToPtr(RecordWriter(*B.GetInsertBlock()->getModule())
                                     .address("__lbox_callback_frame"),
                                 B.getPtrTy());
  Value *Outer = B.CreateAlignedLoad(B.getPtrTy(), Note, Align(WordSize));
  B.CreateAlignedStore(B.CreateAlloca(B.getInt8Ty()), Note, Align(WordSize));
  Value *Result = EmitCall();
  B.CreateAlignedStore(Outer, Note, Align(WordSize));
  return Result;
}

Function *GateGenerator::getGate(const Entry &E, StringRef Caller) {
  if (Function *Known = findDefinition(M, gateSymbol(E, Caller)))
    return Known;
  LLVMContext &Context = M.getContext();
  GlobalValue *Body = E.Owner == Home ? getBody(E) : getStub(E);
  Wire W(E, Context);
  Function *Gate =
      define(gateSymbol(E, Caller), W.getGateType(),
             GlobalValue::WeakODRLinkage, findDefinition(M, Body->getName()));
  Gate->addFnAttr(CallerAttribute, Caller);
  Gate->addFnAttr(OwnerAttribute, Home);
  keepFrameCodeInline(*Gate);
  IRBuilder<> B(&Gate->front());
  addDebugInfo(B, *Gate, dyn_cast<Function>(Body));

  Crossing Call(B, E, Home, Caller, Home);
  SmallVector<Value *> Registers(make_pointer_range(Gate->args()));
  Value *Block = nullptr;
  if (W.getBlockSize())
    Block = B.CreateIntToPtr(Call.passBlock(Registers.back(), W.getBlockSize()),
                             B.getPtrTy());
  SmallVector<Words> Arguments = W.receive(B, Registers, Block);
  Call.passArguments(Arguments);

  FunctionType *BodyType = entryType(E, Context, E.TakesCaller);
  SmallVector<Value *> Values;
  for (const auto &[T, Argument] : zip(BodyType->params(), Arguments))
    Values.push_back(fromWords(B, T, Argument));
  if (E.TakesCaller)
    Values.push_back(RecordWriter(M).label(Caller));
  auto EmitCall = [&] {
    CallInst *Returned = B.CreateCall(BodyType, Body, Values);
    Returned->setAttributes(entryAttributes(E, Context));
    return Returned;
  };
  Value *Returned = Home == Root ? withFrameNoted(B, EmitCall) : EmitCall();

  Words Result = toWords(B, Returned, E.Result.Extend);
  Call.passResult(Result);
  B.CreateRet(W.sendResult(B, Result));
  return Gate;
}

/// The lp_land does not rise, so a compartment runs these instructions of the
/// root's with its own label. That is safe only because they touch no memory
/// and jump only to fixed addresses.
Function *GateGenerator::getThunk(const Entry &E) {
  if (Function *Known = findDefinition(M, thunkSymbol(E)))
    return Known;
  FunctionType *T = entryType(E, M.getContext());
  SmallVector<Value *> Symbols;
  auto Operand = [&](Value *Symbol) {
    Symbols.push_back(Symbol);
    return "$" + utostr(Symbols.size() - 1);
  };

  std::string Text = "lp_land t0, " + utostr(LBOX_LABEL_MASK) + "\n";
  Text += "bnez t0, 1f\ntail " + Operand(getBody(E)) + "\n1:\n";
  for (const std::string &Caller : E.Callers) {
    Text +=
        "addi t1, zero, %lo(" +
        Operand(
            cast<ConstantExpr>(RecordWriter(M).label(Caller))->getOperand(0)) +
        ")\n";
    Text += "bne t0, t1, 1f\ntail " +
            Operand(declare(qualify(Caller, stubSymbol(E)), T)) + "\n1:\n";
  }
  Text += refusal(LBOX_REFUSED_CALLER);

  Function *Thunk =
      define(thunkSymbol(E), T, GlobalValue::LinkOnceODRLinkage, nullptr);
  Thunk->addFnAttr(Attribute::Naked);
  Thunk->addFnAttr(Attribute::NoInline);
  IRBuilder<> B(&Thunk->front());
  emitAssembly(B, Text, Symbols);
  return Thunk;
}
