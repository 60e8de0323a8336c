# Relaxation moves the symbols of a file that both defines a wrapper and refers to
# what it wraps. Each must move once.
# RUN: llvm-mc -filetype=obj -mattr=+relax %s -o %t.o
# RUN: ld.lld --wrap=target %t.o -o %t -Ttext=0x10000
# RUN: llvm-nm -n %t | FileCheck %s

# CHECK:      0000000000010000 T _start
# CHECK-NEXT: 0000000000010008 T __wrap_target
# CHECK-NEXT: 000000000001000c T target
# CHECK-NEXT: 0000000000010010 T last

.globl _start, __wrap_target, target, last
_start:
  call target
  call last
__wrap_target:
  tail __real_target
target:
  tail last
last:
  ret
