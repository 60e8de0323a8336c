/* SPDX-License-Identifier: GPL-2.0-or-later */
/* OpenSBI starts the kernel here. It fits in one 2 MiB page. */
ENTRY(_start)
SECTIONS {
    . = 0x80200000;
    .text : { *(.text.start) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss : { *(.bss .bss.* .sbss .sbss.*) }
    ASSERT(. <= 0x80400000, "the kernel is larger than its mapping")
}
