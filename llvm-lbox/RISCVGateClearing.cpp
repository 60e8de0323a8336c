// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Clears the registers that the other side of a gate must not see.
//
// Before a call to a compartment, that is every register but the arguments.
// A register that a loop never writes is cleared once, ahead of the loop, if
// the loop calls nothing but that compartment and the runtime's copying: from
// then on it can hold only what the compartment itself left there.
//
//                                      li a1, 0 ... fmv.d.x ft11, zero
//   loop: ld a0, 8(sp)           loop: ld a0, 8(sp)
//         ld a2, 16(sp)                ld a2, 16(sp)
//         add a0, a0, a2               add a0, a0, a2
//                                      li a2, 0
//         PseudoLBoxCall               PseudoLBoxCall
//         bnez a0, loop                bnez a0, loop
//
// Before a gate returns to a compartment, it is every register that the gate
// may have written and has not restored. The rest still hold the caller's own
// values. Nothing is cleared for the root, which can read everything anyway.
//
// The fixed sequences themselves see to ra, sp, tp, t0, t1 and t2.
// The pass runs after all that could put a value in a register, and under
// optnone too.

#include "RISCV.h"
#include "RISCVSubtarget.h"
#include "abi/gate.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/RISCVGates.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/MC/MCDwarf.h"

using namespace llvm;
using namespace llvm::lbox;

#define PASS_NAME "RISCV gate register clearing"

namespace {

/// Bit n stands for xn, and bit 32 + n for fn.
using RegisterSet = uint64_t;
constexpr unsigned FirstFloat = 32;
/// x8 and up.
constexpr RegisterSet Clearable = ~RegisterSet(0) << 8;

class Clearer {
public:
  explicit Clearer(MachineFunction &MF)
      : MF(MF), TII(*MF.getSubtarget().getInstrInfo()),
        TRI(*MF.getSubtarget().getRegisterInfo()) {}

  void guardCalls(ArrayRef<MachineInstr *> Calls);
  void finishGate();

private:
  RegisterSet written(const MachineInstr &MI) const;
  RegisterSet read(const MachineInstr &MI) const;
  RegisterSet writtenIn(const MachineLoop &Loop, StringRef Callee) const;
  RegisterSet clearAheadOf(MachineLoop &Loop, StringRef Callee);
  void clear(RegisterSet Registers, MachineBasicBlock &MBB,
             MachineBasicBlock::iterator Before) const;
  void keepAcross(MachineInstr &Call, Register Reg, unsigned Offset) const;
  void endUnwindingAt(MachineInstr &Enter) const;

  MachineFunction &MF;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  DenseMap<MachineLoop *, RegisterSet> Hoisted;
};

} // namespace

static MCRegister registerAt(unsigned Bit) {
  return Bit < FirstFloat ? RISCV::X0 + Bit : RISCV::F0_D + (Bit - FirstFloat);
}

static RegisterSet select(function_ref<bool(MCRegister)> Wanted) {
  RegisterSet Set = 0;
  for (unsigned Bit : seq(0U, 2 * FirstFloat))
    Set |= RegisterSet(Wanted(registerAt(Bit))) << Bit;
  return Set;
}

static RegisterSet setOf(Register Reg, const TargetRegisterInfo &TRI) {
  if (RISCV::GPRRegClass.contains(Reg))
    return RegisterSet(1) << TRI.getEncodingValue(Reg);
  bool IsFloat = RISCV::FPR64RegClass.contains(Reg) ||
                 RISCV::FPR32RegClass.contains(Reg) ||
                 RISCV::FPR16RegClass.contains(Reg);
  return RegisterSet(IsFloat) << (FirstFloat + TRI.getEncodingValue(Reg) % 32);
}

RegisterSet Clearer::written(const MachineInstr &MI) const {
  RegisterSet Set = 0;
  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isRegMask())
      Set |= select([&](MCRegister Reg) { return MO.clobbersPhysReg(Reg); });
    else if (MO.isReg() && MO.isDef())
      Set |= setOf(MO.getReg(), TRI);
  }
  return Set;
}

RegisterSet Clearer::read(const MachineInstr &MI) const {
  RegisterSet Set = 0;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.readsReg())
      Set |= setOf(MO.getReg(), TRI);
  return Set;
}

void Clearer::clear(RegisterSet Registers, MachineBasicBlock &MBB,
                    MachineBasicBlock::iterator Before) const {
  DebugLoc Location = MBB.findDebugLoc(Before);
  for (Registers &= Clearable; Registers; Registers &= Registers - 1) {
    unsigned Bit = countTrailingZeros(Registers);
    unsigned Opcode = Bit < FirstFloat ? RISCV::ADDI : RISCV::FMV_D_X;
    auto MI = BuildMI(MBB, Before, Location, TII.get(Opcode), registerAt(Bit))
                  .addReg(RISCV::X0);
    if (Opcode == RISCV::ADDI)
      MI.addImm(0);
  }
}

static bool callsCopyingRuntime(const MachineInstr &Call) {
  if (Call.getOpcode() != RISCV::PseudoCALL || !Call.getOperand(0).isGlobal())
    return false;
  StringRef Name = Call.getOperand(0).getGlobal()->getName();
  return Name.startswith("__lbox_") && !Name.contains('.');
}

/// What is written in \p Loop, other than by \p Callee. A call to anything else
/// might reset the callee, whose leftovers would then be secrets.
RegisterSet Clearer::writtenIn(const MachineLoop &Loop,
                               StringRef Callee) const {
  RegisterSet Set = 0;
  for (const MachineBasicBlock *MBB : Loop.blocks())
    for (const MachineInstr &MI : *MBB) {
      if (getGateCallee(MI) == Callee)
        continue;
      if (MI.isCall() && !callsCopyingRuntime(MI))
        return Clearable;
      Set |= written(MI);
    }
  return Set;
}

/// Returns the registers that calls in \p Loop need not clear.
RegisterSet Clearer::clearAheadOf(MachineLoop &Loop, StringRef Callee) {
  // A call to a second compartment writes everything, so the callee is no key.
  if (auto Known = Hoisted.find(&Loop); Known != Hoisted.end())
    return Known->second;

  SmallVector<MachineBasicBlock *> Entrances;
  RegisterSet Busy = writtenIn(Loop, Callee) | select([&](MCRegister Reg) {
                       return MF.getRegInfo().isReserved(Reg);
                     });
  for (MachineBasicBlock *MBB : Loop.getHeader()->predecessors()) {
    if (Loop.contains(MBB))
      continue;
    Entrances.push_back(MBB);
    LivePhysRegs Live(TRI);
    Live.addLiveOuts(*MBB);
    for (MCPhysReg Reg : Live)
      Busy |= setOf(Reg, TRI);
    for (const MachineInstr &Terminator : MBB->terminators())
      Busy |= read(Terminator) | written(Terminator);
  }
  if (Entrances.empty() || Loop.getHeader()->isEHPad())
    return 0;
  for (MachineBasicBlock *MBB : Entrances)
    clear(~Busy, *MBB, MBB->getFirstTerminator());
  return Hoisted[&Loop] = ~Busy;
}

/// A register mask does not cover a reserved register.
void Clearer::keepAcross(MachineInstr &Call, Register Reg,
                         unsigned Offset) const {
  if (!MF.getRegInfo().isReserved(Reg))
    return;
  MachineBasicBlock &MBB = *Call.getParent();
  BuildMI(MBB, Call, Call.getDebugLoc(), TII.get(RISCV::SD))
      .addReg(Reg)
      .addReg(RISCV::X2)
      .addImm(Offset);
  BuildMI(MBB, std::next(Call.getIterator()), Call.getDebugLoc(),
          TII.get(RISCV::LD), Reg)
      .addReg(RISCV::X2)
      .addImm(Offset);
}

void Clearer::guardCalls(ArrayRef<MachineInstr *> Calls) {
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);

  // All is decided before a call is touched, since a clear is a write too.
  SmallVector<RegisterSet> Clean;
  for (MachineInstr *Call : Calls) {
    MachineLoop *Loop = Loops.getLoopFor(Call->getParent());
    Clean.push_back(Loop ? clearAheadOf(*Loop, getGateCallee(*Call)) : 0);
  }
  for (auto [Call, Skipped] : zip(Calls, Clean)) {
    keepAcross(*Call, RISCV::X8, LBOX_FRAME_FP);
    keepAcross(*Call, RISCVABI::getBPReg(), LBOX_FRAME_BP);
    clear(~(Skipped | read(*Call)), *Call->getParent(), Call);
  }
}

/// The frame above a gate is on another stack, so an unwinder must stop here.
void Clearer::endUnwindingAt(MachineInstr &Enter) const {
  if (!MF.needsFrameMoves())
    return;
  unsigned ReturnAddress = TRI.getDwarfRegNum(RISCV::X1, /*isEH=*/true);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!MI.isCFIInstruction())
        continue;
      const MCCFIInstruction &Rule =
          MF.getFrameInstructions()[MI.getOperand(0).getCFIIndex()];
      if (Rule.getOperation() == MCCFIInstruction::OpOffset &&
          Rule.getRegister() == ReturnAddress)
        MI.eraseFromParent();
    }
  BuildMI(MF.front(), std::next(Enter.getIterator()), DebugLoc(),
          TII.get(TargetOpcode::CFI_INSTRUCTION))
      .addCFIIndex(MF.addFrameInst(
          MCCFIInstruction::createUndefined(nullptr, ReturnAddress)));
}

void Clearer::finishGate() {
  MachineInstr *Enter = nullptr;
  SmallVector<MachineInstr *> Leaves;
  RegisterSet Written = 0, Read = 0;
  bool IsOpaque = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() == RISCV::PseudoLBoxEnter)
        Enter = &MI;
      else if (MI.getOpcode() == RISCV::PseudoLBoxLeave)
        Leaves.push_back(&MI);
      if (MI.isMetaInstruction())
        continue;
      Written |= written(MI);
      Read |= read(MI);
      IsOpaque |= MI.isCall() || MI.isInlineAsm();
    }

  if (!Enter)
    report_fatal_error("a gate has lost its entry sequence");
  unsigned Needs = Enter->getOperand(0).getImm();
  if (IsOpaque || (Read & setOf(RISCV::X2, TRI)))
    Needs |= NeedsStack;
  if (IsOpaque || (Read & setOf(RISCV::X4, TRI)))
    Needs |= NeedsTLS;
  Enter->getOperand(0).setImm(Needs);
  Enter->removeFromParent();
  MF.front().insert(MF.front().begin(), Enter);
  endUnwindingAt(*Enter);

  for (const MCPhysReg *Saved = MF.getRegInfo().getCalleeSavedRegs(); *Saved;
       ++Saved)
    Written &= ~setOf(*Saved, TRI);
  for (MachineInstr *Leave : Leaves) {
    Leave->getOperand(0).setImm(Needs);
    if (getGateCaller(MF) != Root)
      clear(Written & ~read(*Leave), *Leave->getParent(), Leave);
  }
}

namespace {

/// Clearing makes code longer after its branches were relaxed. A second
/// relaxation in the pipeline would also change functions that have no gate.
struct BranchRelaxer : MachineFunctionPass {
  static void run(MachineFunction &MF) {
    std::unique_ptr<Pass> Relaxation(Pass::createPass(&BranchRelaxationPassID));
    (static_cast<MachineFunctionPass &>(*Relaxation).*
     &BranchRelaxer::runOnMachineFunction)(MF);
  }
};

struct RISCVGateClearing : MachineFunctionPass {
  static char ID;
  RISCVGateClearing() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return PASS_NAME; }

  bool runOnMachineFunction(MachineFunction &MF) override {
    SmallVector<MachineInstr *> Calls;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == RISCV::PseudoLBoxCall &&
            getGateCallee(MI) != Root)
          Calls.push_back(&MI);
    bool IsGate = !getGateCaller(MF).empty();

    if (!IsGate && Calls.empty())
      return false;

    Clearer C(MF);
    if (!Calls.empty())
      C.guardCalls(Calls);
    if (IsGate)
      C.finishGate();
    BranchRelaxer::run(MF);
    return true;
  }
};

} // namespace

char RISCVGateClearing::ID = 0;
INITIALIZE_PASS(RISCVGateClearing, "riscv-gate-clearing", PASS_NAME, false,
                false)

FunctionPass *llvm::createRISCVGateClearingPass() {
  return new RISCVGateClearing();
}
