// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Replaces the calls of lbox_caller and lbox_id, which no library defines.

#include "llvm-lbox/Callers.h"
#include "abi/gate.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Records.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::lbox;

static constexpr StringLiteral CallerFunction = "lbox_caller",
                               IdFunction = "lbox_id";

static SmallVector<CallBase *> callsOf(Module &M, StringRef Name) {
  SmallVector<CallBase *> Calls;
  if (Function *F = M.getFunction(Name); F && F->isDeclaration())
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U); Call &&
                                              Call->getCalledFunction() == F &&
                                              Call->getType()->isIntegerTy())
        Calls.push_back(Call);
  return Calls;
}

static void answer(CallBase &Call, Value *Label) {
  Call.replaceAllUsesWith(
      IRBuilder<>(&Call).CreateZExtOrTrunc(Label, Call.getType()));
  Call.eraseFromParent();
}

std::vector<Misuse> lbox::resolveIds(Module &M, ArrayRef<Entry> Entries) {
  std::vector<Misuse> Misuses;
  auto Reject = [&](CallBase &Call, const Twine &Problem) {
    Misuses.push_back(
        {Call.getFunction(), Call.getCalledFunction(), Problem.str()});
  };
  for (CallBase *Call : callsOf(M, IdFunction)) {
    StringRef Name;
    if (Call->arg_empty() ||
        !getConstantStringInfo(Call->getArgOperand(0), Name))
      Reject(*Call, "lbox_id needs a string literal");
    else if (Error Problem = checkCompartmentName(Name))
      Reject(*Call, toString(std::move(Problem)));
    else
      answer(*Call, RecordWriter(M).label(Name));
  }
  for (CallBase *Call : callsOf(M, CallerFunction)) {
    const Function *F = Call->getFunction();
    if (F->isVarArg() || none_of(Entries, [&](const Entry &E) {
          return E.Name == F->getName();
        }))
      Reject(*Call, "lbox_caller must be in the body of an entry that is not "
                    "variadic; call it there, and pass the result on");
  }
  return Misuses;
}

static Function &moveBody(Function &F, const Twine &Name) {
  SmallVector<Type *> Params(F.getFunctionType()->params().begin(),
                             F.getFunctionType()->params().end());
  Params.push_back(Type::getInt64Ty(F.getContext()));
  Function *Asker = Function::Create(
      FunctionType::get(F.getReturnType(), Params, /*isVarArg=*/false),
      F.getLinkage(), Name, F.getParent());
  Asker->copyAttributesFrom(&F);
  Asker->setComdat(F.getComdat());
  Asker->setSubprogram(F.getSubprogram());
  F.setSubprogram(nullptr);
  Asker->getBasicBlockList().splice(Asker->begin(), F.getBasicBlockList());
  for (BasicBlock &Block : *Asker)
    if (Block.hasAddressTaken())
      BlockAddress::get(&F, &Block)
          ->replaceAllUsesWith(BlockAddress::get(&Block));
  for (auto [Old, New] : zip(F.args(), Asker->args()))
    Old.replaceAllUsesWith(&New);
  return *Asker;
}

void lbox::answerCaller(Function &F, Entry &E) {
  SmallVector<CallBase *> Calls = callsOf(*F.getParent(), CallerFunction);
  erase_if(Calls, [&](CallBase *Call) { return Call->getFunction() != &F; });
  if (Calls.empty())
    return;
  E.Asker = E.Name + LBOX_LOCAL_SUFFIX "asks";
  Function &Asker = moveBody(F, E.Asker);
  for (CallBase *Call : Calls)
    answer(*Call, Asker.getArg(F.arg_size()));

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Arguments(make_pointer_range(F.args()));
  Arguments.push_back(RecordWriter(*F.getParent()).label(E.Owner));
  CallInst *Result = B.CreateCall(&Asker, Arguments);
  Result->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  B.CreateRet(F.getReturnType()->isVoidTy() ? nullptr : Result);
}
