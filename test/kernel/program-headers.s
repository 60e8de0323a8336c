# An ELF file may have 64 KiB of program headers, where a stock kernel takes 73.
# This one is spelled out below. Each segment maps its first page, and the
# program checks the last of them.

# RUN: build() { llvm-mc -triple=riscv64 -filetype=obj --defsym=COUNT=$1 %s \
# RUN:   | llvm-objcopy -O binary - %t.$1 && chmod +x %t.$1; }
# RUN: for count in 73 74 1100 1170 1171; do build $count; done

# RUN: %run %t.1100
# RUN: %run %t.1170
# RUN: { %run %t.1171; test $? = 126; } 2>&1 | FileCheck %s
# RUN: %run %stock-kernel %t.73
# RUN: { %run %stock-kernel %t.74; test $? = 126; } 2>&1 | FileCheck %s
# CHECK: error: cannot run '{{.*}}': Exec format error

	.equ	BASE, 0x100000
	.equ	STRIDE, 0x2000
	.equ	LOADED, 0x1000

	.ascii	"\177ELF\2\1\1"
	.zero	9
	.half	2, 243			# ET_EXEC, EM_RISCV
	.word	1
	.quad	BASE + 64, 128, 0	# entry, program headers, sections
	.word	0
	.half	64, 56, COUNT, 0, 0, 0

	.org	64
	li	a0, BASE + (COUNT - 1) * STRIDE
	lbu	a0, 0(a0)
	addi	a0, a0, -0177
	li	a7, 93			# exit
	ecall

	.org	128
	.set	address, BASE
	.rept	COUNT
	.word	1, 5			# PT_LOAD, readable and executable
	.quad	0, address, address, LOADED, LOADED, 0x1000
	.set	address, address + STRIDE
	.endr
