; A gate must know every register, so any other configuration is an error.
; RUN: %llc %s -o /dev/null
; RUN: not %llc -mattr=+v %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=VECTOR
; RUN: not %llc -mattr=+reserve-x20 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=FIXED
; RUN: not llc -mattr=+m,+a,+f,+d -target-abi lp64 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=ABI
; RUN: not %llc -mtriple=riscv64 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=TRIPLE
; RUN: sed s/notail/tail/ %s | not %llc -o /dev/null 2>&1 | FileCheck %s --check-prefix=TAIL
; VECTOR: cannot cross a gate with vector registers; use -march=rv64gc
; FIXED:  cannot cross a gate with a reserved register; remove -ffixed-x20
; ABI:    cannot cross a gate with this ABI; use -mabi=lp64d
; TRIPLE: gates need the target riscv64-unknown-linux-musl
; TAIL:   cannot cross a gate in a tail call

declare dso_local void @down() "lbox-callee"="img"

define void @caller() nounwind {
  notail call void @down()
  ret void
}
