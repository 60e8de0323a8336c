// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes the records of abi/image.h as constants in a module.

#include "llvm-lbox/Records.h"
#include "abi/platform.h"
#include "llvm-lbox/Names.h"

using namespace llvm;
using namespace llvm::lbox;

static Constant *asWord(Constant *Address) {
  return ConstantExpr::getPtrToInt(Address,
                                   Type::getInt64Ty(Address->getContext()));
}

Constant *RecordWriter::number(uint64_t Value) const {
  return ConstantInt::get(Type::getInt64Ty(M.getContext()), Value);
}

Constant *RecordWriter::address(StringRef Symbol) const {
  if (GlobalValue *Known = M.getNamedValue(Symbol))
    return asWord(Known);
  auto *Declared = cast<GlobalValue>(
      M.getOrInsertGlobal(Symbol, Type::getInt8Ty(M.getContext())));
  Declared->setDSOLocal(true);
  return asWord(Declared);
}

Constant *RecordWriter::label(StringRef Compartment) const {
  return Compartment == Root ? number(LBOX_LABEL_TOP)
                             : address(labelSymbol(Compartment));
}

Constant *RecordWriter::threadLocal(StringRef Name) const {
  auto *Variable = cast<GlobalVariable>(
      M.getOrInsertGlobal(Name, Type::getInt64Ty(M.getContext())));
  Variable->setThreadLocalMode(GlobalValue::LocalExecTLSModel);
  Variable->setDSOLocal(true);
  return Variable;
}

Constant *RecordWriter::string(StringRef Text) const {
  return define(ConstantDataArray::getString(M.getContext(), Text), "");
}

Constant *RecordWriter::array(ArrayRef<Constant *> Words,
                              StringRef Name) const {
  auto *T = ArrayType::get(Type::getInt64Ty(M.getContext()), Words.size());
  return define(ConstantArray::get(T, Words), Name);
}

Constant *RecordWriter::define(Constant *Contents, StringRef Name) const {
  auto *Global = new GlobalVariable(
      M, Contents->getType(), /*isConstant=*/true,
      Name.empty() ? GlobalValue::PrivateLinkage : GlobalValue::ExternalLinkage,
      Contents, Name.empty() ? "lbox.record" : Name);
  Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  return asWord(Global);
}
