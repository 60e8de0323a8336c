// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The instructions that cross a gate. Each sequence is printed whole, so no
// pass can move anything into it. It uses only t0, t1, t2 and ra.

#include "MCTargetDesc/RISCVBaseInfo.h"
#include "MCTargetDesc/RISCVMCExpr.h"
#include "MCTargetDesc/RISCVMCTargetDesc.h"
#include "abi/gate.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/RISCVGates.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;
using namespace llvm::lbox;

namespace {

constexpr unsigned Zero = RISCV::X0, RA = RISCV::X1, SP = RISCV::X2,
                   TP = RISCV::X4, T0 = RISCV::X5, T1 = RISCV::X6,
                   T2 = RISCV::X7;
constexpr unsigned FCSR = 3;

class GateEmitter {
public:
  GateEmitter(AsmPrinter &Printer, function_ref<void(const MCInst &)> Emit)
      : Printer(Printer), Out(*Printer.OutStreamer),
        Context(Printer.OutContext), Emit(Emit) {}

  void emitCall(const GlobalValue *Gate, StringRef Callee);
  void emitEnter(StringRef Caller, unsigned Needs);
  void emitLeave(StringRef Caller, unsigned Needs);

private:
  const MCExpr *refer(const MCSymbol *Symbol, RISCVMCExpr::VariantKind Kind,
                      int64_t Offset = 0) const {
    const MCExpr *E = MCSymbolRefExpr::create(Symbol, Context);
    if (Offset)
      E = MCBinaryExpr::createAdd(E, MCConstantExpr::create(Offset, Context),
                                  Context);
    return RISCVMCExpr::create(E, Kind, Context);
  }

  void loadHigh(unsigned Reg, const MCSymbol *Symbol) const {
    Emit(MCInstBuilder(RISCV::LUI)
             .addReg(Reg)
             .addExpr(refer(Symbol, RISCVMCExpr::VK_RISCV_HI)));
  }

  void addLabel(unsigned To, unsigned From, StringRef Compartment) const {
    Emit(MCInstBuilder(RISCV::ADDI)
             .addReg(To)
             .addReg(From)
             .addExpr(refer(Context.getOrCreateSymbol(labelSymbol(Compartment)),
                            RISCVMCExpr::VK_RISCV_LO)));
  }

  const MCSymbol *slot() const { return Context.getOrCreateSymbol(SlotSymbol); }

  /// \p Base holds the high part of the slot's address.
  void accessSlot(unsigned Opcode, unsigned Reg, unsigned Field,
                  unsigned Base) const {
    Emit(MCInstBuilder(Opcode).addReg(Reg).addReg(Base).addExpr(
        refer(slot(), RISCVMCExpr::VK_RISCV_LO, Field)));
  }

  void emitImmediate(unsigned Opcode, unsigned A, unsigned B, int Value) const {
    Emit(MCInstBuilder(Opcode).addReg(A).addReg(B).addImm(Value));
  }

  void clear(ArrayRef<unsigned> Registers) const {
    for (unsigned Reg : Registers)
      emitImmediate(RISCV::ADDI, Reg, Zero, 0);
  }

  void swapFCSR(unsigned Old, unsigned New) const {
    Emit(MCInstBuilder(RISCV::CSRRW).addReg(Old).addImm(FCSR).addReg(New));
  }

  /// Rises to the page's label. t0 gets the sender's.
  void land() const {
    Emit(MCInstBuilder(RISCV::LP_LAND).addReg(T0).addImm(0));
  }

  void refuseUnless(unsigned Branch, unsigned A, unsigned B,
                    unsigned Reason) const;
  MCSymbol *createSite() const;
  void declarePad() const;

  AsmPrinter &Printer;
  MCStreamer &Out;
  MCContext &Context;
  function_ref<void(const MCInst &)> Emit;
};

} // namespace

void GateEmitter::refuseUnless(unsigned Branch, unsigned A, unsigned B,
                               unsigned Reason) const {
  MCSymbol *Accepted = Context.createTempSymbol();
  Emit(MCInstBuilder(Branch).addReg(A).addReg(B).addExpr(
      MCSymbolRefExpr::create(Accepted, Context)));
  Emit(MCInstBuilder(RISCV::CSRRWI)
           .addReg(Zero)
           .addImm(LBOX_REFUSE_CSR)
           .addImm(Reason));
  Out.emitLabel(Accepted);
}

/// Returns a symbol whose value is a multiple of LBOX_SITE_STEP that no other
/// site in the program has, and not 0. The linker numbers the sites by laying
/// out a section that takes no room in the file or in memory.
MCSymbol *GateEmitter::createSite() const {
  MCSymbol *Site = Context.createTempSymbol("lbox_site");
  Out.pushSection();
  Out.switchSection(Context.getELFSection(".lbox.sites", ELF::SHT_NOBITS, 0));
  Out.emitZeros(LBOX_SITE_STEP);
  Out.emitLabel(Site);
  Out.popSection();
  return Site;
}

/// The linker rejects an lp_land that no symbol declares.
void GateEmitter::declarePad() const {
  StringRef Unique = Context.createNamedTempSymbol("")->getName();
  Out.emitLabel(Context.getOrCreateSymbol(PadPrefix + Unique.ltrim(".L")));
}

void GateEmitter::emitCall(const GlobalValue *Gate, StringRef Callee) {
  bool Trusted = Callee == Root;
  MCSymbol *Site = createSite();
  if (!Trusted) {
    swapFCSR(T0, Zero);
    emitImmediate(RISCV::SD, T0, SP, SavedFCSR);
  }

  // Publishing the token is the last access: from then on the callee may call
  // back, and take the stack over.
  loadHigh(T0, slot());
  accessSlot(RISCV::SD, SP, LBOX_SLOT_SP, T0);
  loadHigh(T1, Site);
  if (!Trusted)
    addLabel(T1, T1, Callee);
  accessSlot(RISCV::SD, T1, LBOX_SLOT_STATE, T0);
  if (!Trusted)
    clear({T0, T1, SP, TP});
  Emit(
      MCInstBuilder(RISCV::PseudoCALL)
          .addExpr(refer(Printer.getSymbol(Gate), RISCVMCExpr::VK_RISCV_CALL)));

  // Anyone can arrive here, at any time, with anything in any register. One
  // comparison rejects a return with no call open, to another site, from
  // another compartment, or for the second time.
  declarePad();
  land();
  loadHigh(T1, Site);
  Emit(MCInstBuilder(RISCV::OR).addReg(T1).addReg(T1).addReg(T0));
  loadHigh(T2, slot());
  accessSlot(RISCV::LD, RA, LBOX_SLOT_STATE, T2);
  refuseUnless(RISCV::BEQ, RA, T1, LBOX_REFUSED_RETURN);

  // The sender is the callee of this site. The results are still unchecked.
  accessSlot(RISCV::SD, Zero, LBOX_SLOT_STATE, T2);
  accessSlot(RISCV::LD, SP, LBOX_SLOT_SP, T2);
  accessSlot(RISCV::LD, TP, LBOX_SLOT_TP, T2);
  if (!Trusted) {
    emitImmediate(RISCV::LD, T0, SP, SavedFCSR);
    swapFCSR(Zero, T0);
  }
}

void GateEmitter::emitEnter(StringRef Caller, unsigned Needs) {
  // Anyone can arrive here, with anything in any register but ra: lp_land
  // faults unless it follows a call.
  bool Trusted = Caller == Root;
  land();
  if (!Trusted)
    addLabel(T1, Zero, Caller);
  refuseUnless(RISCV::BEQ, T0, Trusted ? Zero : T1, LBOX_REFUSED_CALLER);
  if (Trusted && !Needs)
    return;

  // The sender is the caller. If our compartment is running, not idle or
  // waiting, the slot's stack pointer is stale and lies above live frames.
  loadHigh(T2, slot());
  accessSlot(RISCV::LD, T1, LBOX_SLOT_STATE, T2);
  refuseUnless(RISCV::BNE, T1, Zero, LBOX_REFUSED_BUSY);
  if (Needs & NeedsSlot)
    accessSlot(RISCV::SD, Zero, LBOX_SLOT_STATE, T2);
  if (Needs & NeedsStack)
    accessSlot(RISCV::LD, SP, LBOX_SLOT_SP, T2);
  if (Needs & NeedsTLS)
    accessSlot(RISCV::LD, TP, LBOX_SLOT_TP, T2);
  if (Needs & NeedsFCSR)
    swapFCSR(T0, Zero);
}

void GateEmitter::emitLeave(StringRef Caller, unsigned Needs) {
  if (Needs & NeedsFCSR)
    swapFCSR(Zero, T0);
  // Calls from the body have changed the slot. Put back what the entry found.
  if (Needs & NeedsSlot) {
    loadHigh(T0, slot());
    accessSlot(RISCV::SD, SP, LBOX_SLOT_SP, T0);
    accessSlot(RISCV::SD, T1, LBOX_SLOT_STATE, T0);
  }
  if (Caller != Root) {
    clear({T0, T1, T2});
    if (Needs & NeedsStack)
      clear(SP);
    if (Needs & NeedsTLS)
      clear(TP);
  }
  // The pad is an lp_land, so the return must be a call.
  emitImmediate(RISCV::JALR, RA, RA, 0);
}

bool lbox::emitGate(const MachineInstr &MI, AsmPrinter &Printer,
                    function_ref<void(const MCInst &)> Emit) {
  GateEmitter Emitter(Printer, Emit);
  switch (MI.getOpcode()) {
  case RISCV::PseudoLBoxCall:
    Emitter.emitCall(MI.getOperand(0).getGlobal(), getGateCallee(MI));
    return true;
  case RISCV::PseudoLBoxEnter:
    Emitter.emitEnter(getGateCaller(*MI.getMF()), MI.getOperand(0).getImm());
    return true;
  case RISCV::PseudoLBoxLeave:
    Emitter.emitLeave(getGateCaller(*MI.getMF()), MI.getOperand(0).getImm());
    return true;
  default:
    // The gate passes run only for the platform's triple.
    if (MI.isCall() && (!getGateCallee(MI).empty()))
      report_fatal_error("gates need the target riscv64-unknown-linux-musl",
                         /*gen_crash_diag=*/false);
    return false;
  }
}
