# lp_land assembles and disassembles, with each field at its limits.

# RUN: llvm-mc -triple=riscv64 -mattr=+xlbox -show-encoding %s \
# RUN:   | FileCheck %s --check-prefixes=CHECK,BYTES
# RUN: clang -c %s -o %t.o
# RUN: llvm-objdump -d %t.o | FileCheck %s

## Only the platform's triple has the feature by default, and it can be refused.
# RUN: not llvm-mc -triple=riscv64 %s 2>&1 | FileCheck %s --check-prefix=OFF
# RUN: not llvm-mc -mattr=-xlbox %s 2>&1 | FileCheck %s --check-prefix=OFF
# RUN: llvm-objdump -d --mattr=-xlbox %t.o | FileCheck %s --check-prefix=UNKNOWN
# OFF: error: instruction requires the following: 'XLBox'
# UNKNOWN-COUNT-3: <unknown>

# CHECK: lp_land zero, 0
# BYTES-SAME: [0x0b,0x80,0x1f,0x00]
lp_land zero, 0
# CHECK: lp_land t6, 1023
# BYTES-SAME: [0x8b,0x8f,0xff,0x7f]
lp_land t6, 0x3ff
# CHECK: lp_land ra, 1
# BYTES-SAME: [0x8b,0x80,0x3f,0x00]
lp_land x1, 1
