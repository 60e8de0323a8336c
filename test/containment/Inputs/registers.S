// Makes a call with chosen values in all registers, and records those that
// come back. Assembled for each SIDE; sides.h has the interface.
#define PASTE(side, name) side##_##name
#define JOIN(side, name) PASTE(side, name)
#define OWN(name) JOIN(SIDE, name)
#define FCSR (64 * 8)

	.macro integers operation
	.irp n, 5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\operation x\n, \n * 8(ra)
	.endr
	.endm

	.macro floats operation
	.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
	\operation f\n, (32 + \n) * 8(ra)
	.endr
	.endm

	// Both use ra for the address, and so leave its own value out.
	.macro store to
	lla ra, \to
	.irp n, 2,3,4
	sd x\n, \n * 8(ra)
	.endr
	integers sd
	floats fsd
	frcsr t0
	sd t0, FCSR(ra)
	.endm

	.macro load from
	lla ra, \from
	.irp n, 2,3,4
	ld t0, \n * 8(ra)
	beqz t0, 1f
	mv x\n, t0
1:
	.endr
	ld t0, FCSR(ra)
	fscsr t0
	integers ld
	floats fld
	ld ra, 8(ra)
	.endm

	.text
	.globl OWN(cross), OWN(intercept), OWN(return_point)
	.type OWN(cross), @function
OWN(cross):
	sd ra, OWN(kept) + 8, t0
	store OWN(kept)
.Lsend:
	load OWN(sent)
	jalr ra
OWN(return_point):
	.option push
	.option norvc
	nop
	.option pop
	store OWN(loot)
	li gp, 0
	load OWN(kept)
	ret
	.size OWN(cross), . - OWN(cross)

OWN(intercept):
	store OWN(loot)
	j .Lsend

	.bss
	.balign 8
	.irp array, OWN(sent), OWN(kept), OWN(loot)
	.globl \array
	.type \array, @object
\array:
	.zero FCSR + 8
	.size \array, FCSR + 8
	.endr
