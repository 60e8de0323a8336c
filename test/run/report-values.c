// A bad pointer or length is its sender's fault, and the report names the
// parameter and the entry.
// RUN: %boxed -O0 %s -o %t && %run %t 2>&1 | %match
// RUN: %boxed -O2 %s -o %t && %run %t 2>&1 | %match
#include "check.h"
#include "child.h"
#include <sys/mman.h>

typedef int (*step_t)(int);
static long secret;

LBOX_ENTRY("img") long *returns(uintptr_t at) { return (long *)at; }

LBOX_ENTRY("img") void grows(char *out LBOX_OUT(*n), int *n LBOX_INOUT(1)) {
  ++*n;
}

LBOX_ENTRY("img") void takes(const int *v LBOX_IN(n), long n) {}
LBOX_CALLBACK("img") void fills(char *out LBOX_OUT(n), long n) {}
LBOX_CALLBACK("img") void logs(const char *text LBOX_STRING) {}

LBOX_ENTRY("img") void sends_constant(void) { fills(opaque("constant"), 2); }
LBOX_ENTRY("img") void sends_count(long n) { fills((char[4]){0}, n); }
LBOX_ENTRY("img") void sends_unterminated(void) {
  char *pages = mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(pages + PAGE, PAGE);
  logs(memset(pages, 'x', PAGE));
}

struct node {
  int value;
  long *next;
};
LBOX_ENTRY("img") void links(struct node *nodes LBOX_OUT(2), uintptr_t at) {
  nodes[1].next = (long *)at;
}

static int helper(int x) { return x; }
LBOX_ENTRY("img") step_t returns_helper(void) { return opaque(helper); }
LBOX_ENTRY("img") void applies(step_t step) { step(1); }

int main(void) {
  CASE("result", returns((uintptr_t)&secret));
  // CHECK:      case: result
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG:0x[0-9a-f]+]])
  // CHECK-NEXT:   cause    the result of 'returns' points to memory that the compartment cannot read
  // CHECK-NEXT:   address  secret+0x0 (0x{{.*}})
  // CHECK-NEXT:   which is in the variables of compartment 'root' (label 0x000)
  // CHECK-NEXT: end: SIGSEGV

  CASE("element", links((struct node[2]){0}, (uintptr_t)&secret));
  // CHECK-NEXT: case: element
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    {{.*}}'nodes' of 'links' points to memory that the compartment cannot read
  // CHECK-NEXT:   address  secret+0x0 (0x{{.*}})
  // CHECK-NEXT:   which is in the variables of compartment 'root' (label 0x000)
  // CHECK-NEXT: end: SIGSEGV

  CASE("length", grows((char[4]){0}, &(int){4}));
  // CHECK-NEXT: case: length
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause {{.*}}'out' of 'grows' came back with a length of 5, and its capacity is 4
  // CHECK-NEXT: end: SIGSEGV

  CASE("read-only buffer", sends_constant());
  // CHECK-NEXT: case: read-only buffer
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    {{.*}}'out' of 'fills' points to memory that the compartment cannot write
  // CHECK-NEXT:   address  {{.*}}
  // CHECK-NEXT:   which is in the constants of compartment 'img' (label [[IMG]])
  // CHECK-NEXT: end: SIGSEGV

  CASE("negative count", sends_count(-1));
  // CHECK-NEXT: case: negative count
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause {{.*}}'out' of 'fills' has a count of -1, and there is room to copy 0 to {{[0-9]+}} bytes
  // CHECK-NEXT: end: SIGSEGV

  CASE("root's count", takes(&(int){0}, 1L << 62));
  // CHECK-NEXT: case: root's count
  // CHECK-NEXT: lbox: fault in compartment 'root' (label 0x000)
  // CHECK-NEXT:   cause {{.*}}'v' of 'takes' has a count of 4611686018427387904, and {{.*}}
  // CHECK-NEXT: end: SIGSEGV

  CASE("string", sends_unterminated());
  // CHECK-NEXT: case: string
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    {{.*}}'text' of 'logs' is not a string that the compartment can read to its end
  // CHECK-NEXT:   address  0x{{.*}}
  // CHECK-NEXT:   which is in the heap of compartment 'img' (label [[IMG]])
  // CHECK-NEXT: end: SIGSEGV

  CASE("function", returns_helper());
  // CHECK-NEXT: case: function
  // CHECK-NEXT: lbox: fault in compartment 'img' (label [[IMG]])
  // CHECK-NEXT:   cause    the result of 'returns_helper' is not an entry of that type which both 'img' and 'root' may call; mark the function with LBOX_CALLBACK or LBOX_ENTRY
  // CHECK-NEXT:   address  helper+0x0 (0x{{.*}})
  // CHECK-NEXT:   which is in the code of compartment 'img' (label [[IMG]])
  // CHECK-NEXT: end: SIGSEGV

  CASE("root's function", applies(opaque(helper)));
  // CHECK-NEXT: case: root's function
  // CHECK-NEXT: lbox: fault in compartment 'root' (label 0x000)
  // CHECK-NEXT:   cause    {{.*}}'step' of 'applies' is not an entry {{.*}}
  // CHECK-NEXT:   address  helper+0x0 (0x{{.*}})
  // CHECK-NEXT:   which is in the code of compartment 'root' (label 0x000)
  // CHECK-NEXT: end: SIGSEGV
}
