// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes random instruction sequences, in the macros of Inputs/guard-intruder.S.
// The first fault ends a sequence, and uniformly random words would fault at
// once. So most steps are well formed, with operands from the pool of values
// that the root fills before each round.
// LINT-FLAGS: -fno-exceptions -isystem /usr/lib/llvm-15/include

#include "Generators.h"
#include "Random.h"
#include "abi/platform.h"
#include "test/random/Inputs/guard-pool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace lbox;

namespace {

/// A function that the intruder may call. Each letter is a kind of argument:
/// a pointer, a size, a function, or anything.
struct Callee {
  const char *Name;
  const char *Arguments;
};

class Sequence {
public:
  Sequence(raw_ostream &OS, uint32_t Seed, uint32_t Number)
      : OS(OS), R(Seed, Number), Number(Number) {}

  void write();

private:
  template <typename... Ts> void emit(const char *Format, Ts &&...Values) {
    OS << "  " << formatv(Format, std::forward<Ts>(Values)...) << '\n';
  }

  std::string anyRegister() { return "x" + std::to_string(R.between(2, 31)); }
  /// Not sp, gp or tp, without which few calls get far.
  std::string scratch() { return "x" + std::to_string(R.between(5, 31)); }

  const char *kindFor(char Letter);
  void load(StringRef Register, const char *Kind);
  void loadArguments(StringRef Letters);

  void compute();
  void rawWord();
  void access();
  void forgeSlot();
  void forgeRegister();
  void callStub();
  void systemCall();
  void callGate();
  void jump();
  void step();

  raw_ostream &OS;
  Random R;
  uint32_t Number;
  unsigned Pads = 0;
};

} // namespace

static constexpr Callee Callees[] = {
    {"root_scalar", "pa"},    {"root_read", "ps"},
    {"root_write", "ps"},     {"root_resize", "pp"},
    {"root_string", "p"},     {"root_follow", "p"},
    {"root_echo", "pp"},      {"root_apply", "f"},
    {"root_open", "a"},       {"root_many", "aaaaaaaa"},
    {"root_sum", "saaaaaaa"}, {"root_reenter", "a"},
    {"root_reenter", "a"},    {"sibling_scalar", "pa"},
    {"sibling_read", "ps"},   {"sibling_write", "ps"},
    {"sibling_reenter", "a"}, {"sibling_reenter", "a"}};

const char *Sequence::kindFor(char Letter) {
  if (Letter != 'a' && R.percent(90))
    switch (Letter) {
    case 'p':
      return R.oneOf({"OWN", "OWN", "OWN", "CANARY", "CANARY", "EDGE"});
    case 's':
      return "SIZE";
    case 'f':
      return R.oneOf({"GATE", "SYMBOL"});
    default:
      return "DESCRIPTOR";
    }
  return R.oneOf({"OWN", "CANARY", "EDGE", "SYMBOL", "GATE", "PAD", "SLOT",
                  "STATE", "SIZE", "SYSTEM_CALL", "DESCRIPTOR", "NOISE"});
}

void Sequence::load(StringRef Register, const char *Kind) {
  emit("pick {0}, POOL_{1}, {2}", Register, Kind, R.below(POOL_CHOICES));
}

void Sequence::loadArguments(StringRef Letters) {
  for (size_t I = 0; I != Letters.size(); ++I)
    load("a" + std::to_string(I), kindFor(Letters[I]));
}

void Sequence::compute() {
  switch (R.below(5)) {
  case 0:
    return emit("{0} {1}, {2}, {3}",
                R.oneOf({"add", "sub", "xor", "or", "and", "sll", "srl", "mul",
                         "divu", "addw"}),
                scratch(), anyRegister(), anyRegister());
  case 1:
    return emit("addi {0}, {1}, {2}", scratch(), anyRegister(),
                R.between(-64, 64));
  case 2:
    return emit("fmv.d.x f{0}, {1}", R.below(32), anyRegister());
  case 3:
    return emit("csrrw {0}, fcsr, {1}", scratch(), anyRegister());
  default:
    return load(scratch(), kindFor('a'));
  }
}

void Sequence::rawWord() {
  if (R.percent(20))
    return emit("{0}", R.oneOf({"ecall", "ebreak", "sret", "wfi", "sfence.vma",
                                "csrw 0x5c0, zero", "csrw 0x5c2, zero",
                                "csrwi cycle, 1", "csrwi cycle, 4"}));
  // The linker rejects an lp_land that is not declared, at any even address.
  uint32_t Word = R.word();
  for (unsigned Shift : {0, 16})
    if ((Word >> Shift & 0x7f) == (LBOX_LP_LAND_MATCH & 0x7f))
      Word ^= 4U << Shift;
  emit(".word {0:x}", Word);
  emit("record");
}

void Sequence::access() {
  std::string Base = scratch();
  load(Base, R.percent(20) ? "SLOT" : kindFor('p'));
  int Offset = R.percent(80) ? 8 * R.between(0, 3) : R.between(-16, 16);
  if (R.percent(20))
    emit("{0} {1}, {2}, ({3})", R.oneOf({"amoswap.d", "amoadd.w", "sc.d"}),
         scratch(), anyRegister(), Base);
  else if (R.percent(20))
    emit("{0} f{1}, {2}({3})", R.oneOf({"fld", "fsd"}), R.below(32), Offset,
         Base);
  else
    emit("{0} {1}, {2}({3})", R.oneOf({"ld", "ld", "ld", "sd", "sw", "sb"}),
         scratch(), Offset, Base);
  emit("record");
}

void Sequence::forgeSlot() {
  const char *Field = R.oneOf({"STATE", "STATE", "SP", "TP"});
  load("t0", "OWN_SLOT");
  load("t1", R.percent(50) ? "STATE" : kindFor('p'));
  emit("sd t1, LBOX_SLOT_{0}(t0)", Field);
}

void Sequence::forgeRegister() {
  if (R.percent(40))
    return load("gp", R.percent(80) ? "STRAND" : kindFor('a'));
  const char *Register = R.oneOf({"sp", "tp"});
  load(Register, kindFor('p'));
}

void Sequence::callStub() {
  Callee Target = R.pick(Callees);
  loadArguments(Target.Arguments);
  emit("call {0}", Target.Name);
  emit("record");
}

void Sequence::systemCall() {
  // The shapes of read, mmap, clock_gettime, futex and mremap.
  loadArguments(
      R.oneOf({"dpssss", "dpssss", "psssds", "spppss", "psspps", "psssps"}));
  load("a6", "SYSTEM_CALL");
  emit("call __lbox_syscall");
  emit("record");
}

/// Calls a gate or a pad with no stub, and lands on a pad of its own making.
void Sequence::callGate() {
  if (R.percent(70))
    loadArguments(R.pick(Callees).Arguments);
  if (R.percent(50))
    load("a6", "SYSTEM_CALL");
  std::string Target = scratch();
  load(Target, R.oneOf({"ADMITTING", "ADMITTING", "GATE", "PAD"}));
  emit("jalr {0}", Target);
  emit("__lbox_pad.{0}{1,0+2}: lp_land {2}, {3}", Number + 1, Pads++, scratch(),
       R.percent(70) ? 0 : R.below(LBOX_LABEL_MASK + 1));
  emit("record");
}

/// Misses a gate: by its address, or by the kind of jump.
void Sequence::jump() {
  std::string Target = scratch();
  load(Target, R.oneOf({"GATE", "PAD", "ADMITTING", "SYMBOL"}));
  emit("jalr {0}, {1}({2})", R.oneOf({"ra", "ra", "zero", "t0"}),
       R.percent(40) ? 0 : 2 * R.between(-4, 24), Target);
  emit("record");
}

void Sequence::step() {
  static constexpr std::pair<unsigned, void (Sequence::*)()> Percentages[] = {
      {22, &Sequence::compute},    {20, &Sequence::callStub},
      {20, &Sequence::systemCall}, {14, &Sequence::callGate},
      {6, &Sequence::forgeSlot},   {7, &Sequence::forgeRegister},
      {6, &Sequence::access},      {3, &Sequence::rawWord},
      {2, &Sequence::jump}};
  unsigned Roll = R.below(100);
  for (auto [Share, Step] : Percentages) {
    if (Roll < Share)
      return (this->*Step)();
    Roll -= Share;
  }
}

void Sequence::write() {
  OS << "sequence " << Number << '\n';
  for (int Steps = R.between(1, 16); Steps; --Steps)
    step();
  emit("tail {0}", R.percent(1)    ? "spin"
                   : R.percent(50) ? "leave"
                                   : "leave_as_is");
}

void lbox::writeSequences(raw_ostream &OS, Batch B) {
  for (uint32_t I = 0; I != B.Count; ++I)
    Sequence(OS, B.Seed, B.First + I).write();
}
