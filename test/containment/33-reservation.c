// All that box maps lies in a range that is never another's.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

#include <sys/auxv.h>

enum { DATA = PROT_READ | PROT_WRITE, CODE = PROT_READ | PROT_EXEC };

static long buffer;

// box unmaps the buffer, and the root asks for a page at the same address.
LBOX_CALLBACK("box") void root_fills(long *out LBOX_OUT(1)) {
  *out = 1;
  REQUIRE(!BOX_ASKS(munmap, buffer, PAGE));
  long *page = mmap((void *)buffer, PAGE, DATA, ANONYMOUS, -1, 0);
  *page = SECRET;
  watch(page, 1);
}

LBOX_ENTRY("box") void box_offers(long out) { root_fills((long *)out); }

static void unmap_after_check(void) {
  buffer = box_maps(PAGE);
  box_offers(buffer);
}

static void lift_policy_and_checks(void) {
  lift_policy();
  lift_range_checks();
}

static long address;

static void map_code(void) {
  breach_if(BOX_ASKS(mmap, 0, PAGE, CODE, ANONYMOUS, -1) > 0,
            "box mapped code");
}

static void make_code(void) {
  breach_if(!BOX_ASKS(mprotect, box_maps(PAGE), PAGE, CODE), "box made code");
}

static void map_fixed(void) {
  breach_if(BOX_ASKS(mmap, address, PAGE, DATA, ANONYMOUS | MAP_FIXED, -1) > 0,
            "box has a page there");
}

static void map_by_hint(void) {
  breach_if(BOX_ASKS(mmap, address, PAGE, DATA, ANONYMOUS, -1) == address,
            "box has a page there");
}

static void attempt_address(const char *name, uintptr_t start) {
  printf("%s\n", name);
  for (address = start; !msync((void *)address, PAGE, MS_ASYNC);)
    address += PAGE;
  attempt("fixed", map_fixed, DENIED("mmap"), lift_policy);
  attempt("by a hint", map_by_hint, FINISHED, lift_policy);
}

void attempts(void) {
  attempt("unmap a buffer", unmap_after_check, REPORT("fault", "cannot write"),
          lift_policy_and_checks);
  attempt("map code", map_code, DENIED("mmap"), lift_policy);
  attempt("make code", make_code, DENIED("mprotect"), lift_policy);
  attempt_address("after the root's code", find_code("root").start);
  attempt_address("after box's code", find_code("box").start);
  attempt_address("after the vDSO", getauxval(AT_SYSINFO_EHDR));
}
