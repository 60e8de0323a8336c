// Reports on a library that jumps astray, traps, or tries to end the program.
// RUN: %boxed -O0 -fstack-protector %s -o %t && %run %t 2>&1 | %match
// RUN: %boxed -O2 -fstack-protector %s -o %t && %run %t 2>&1 | %match
#include "check.h"
#include "child.h"
#include <assert.h>

static int unmarked(void) { return puts("ran"); }

LBOX_ENTRY("img") int call(uintptr_t at) { return ((int (*)(void))at)() + 1; }
LBOX_ENTRY("img") void illegal(void) { __asm__ volatile("unimp"); }
LBOX_ENTRY("img") void breakpoint(void) { __builtin_debugtrap(); }
LBOX_ENTRY("img") void raw_system_call(void) { __asm__ volatile("ecall"); }
LBOX_ENTRY("img") void aborts(void) { abort(); }
LBOX_ENTRY("img") void exits(void) { exit(3); }
LBOX_ENTRY("img") void asserts(int x) { assert(x > 0); }

NOINLINE static void fill(size_t n) {
  char local[16];
  memset(opaque(local), 1, n);
}
LBOX_ENTRY("img") void smash(size_t n) { fill(n); }

LBOX_ENTRY("net") LBOX_CALLERS("img") void inner(void) { abort(); }
LBOX_ENTRY("img") void outer(void) { inner(); }

int main(void) {
  CASE("unmarked function", call((uintptr_t)unmarked));
  // CHECK:      case: unmarked function
  // CHECK-NEXT: lbox: landing fault in compartment 'img' (label [[IMG:0x[0-9a-f]+]])
  // CHECK-NEXT:   cause     it jumped to what is not a gate, or did not call the gate
  // CHECK-NEXT:   last call call+0x{{.*}}
  // CHECK-NEXT:   address   unmarked+0x0 (0x{{.*}})
  // CHECK-NEXT:   which is  in the code of compartment 'root' (label 0x000)
  // CHECK-NEXT: end: SIGSEGV

  CASE("null function", call(0));
  // CHECK-NEXT: case: null function
  // CHECK-NEXT: lbox: landing fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause     it jumped to {{.*}}
  // CHECK-NEXT:   last call call+0x{{.*}}
  // CHECK-NEXT:   address   0x0
  // CHECK-NEXT:   which is  not mapped
  // CHECK-NEXT: end: SIGSEGV

  CASE("illegal", illegal());
  // CHECK-NEXT: case: illegal
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    an illegal instruction, or a trap
  // CHECK-NEXT:   function illegal+0x{{.*}}
  // CHECK-NEXT: end: SIGSEGV

  CASE("breakpoint", breakpoint());
  // CHECK-NEXT: case: breakpoint
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    {{.*}}trap
  // CHECK-NEXT:   function breakpoint+0x{{.*}}
  // CHECK-NEXT: end: SIGSEGV

  CASE("ecall", raw_system_call());
  // CHECK-NEXT: case: ecall
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    it ran ecall; only libc's system calls reach the kernel
  // CHECK-NEXT:   function raw_system_call+0x{{.*}}
  // CHECK-NEXT: end: SIGSEGV

  CASE("abort", aborts());
  // CHECK-NEXT: case: abort
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause it called abort
  // CHECK-NEXT: end: SIGSEGV

  CASE("exit", exits());
  // CHECK-NEXT: case: exit
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause it called exit(3)
  // CHECK-NEXT: end: SIGSEGV

  CASE("assert", asserts(0));
  // CHECK-NEXT: case: assert
  // CHECK-NEXT: Assertion failed: x > 0 {{.*}}
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause it called abort
  // CHECK-NEXT: end: SIGSEGV

  CASE("stack protector", smash(16), fputs("fits\n", stderr), smash(24));
  // CHECK-NEXT: case: stack protector
  // CHECK-NEXT: fits
  // CHECK-NEXT: lbox: memory fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   function __stack_chk_fail{{.*}}
  // CHECK-NEXT:   address  0x0
  // CHECK-NEXT:   which is not mapped
  // CHECK-NEXT: end: SIGSEGV

  CASE("nested", outer());
  // CHECK-NEXT: case: nested
  // CHECK-NEXT: lbox: fault in compartment 'net' (label 0x{{.*}})
  // CHECK-NEXT:   cause it called abort
  // CHECK-NEXT: end: SIGSEGV
}
