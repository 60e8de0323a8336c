// Signatures that only the calling convention shows to be unfit.
// RUN: %compile %s
#include <lbox.h>

struct __attribute__((packed)) aligned {
  char *pointer;
  char tag;
};
struct __attribute__((packed)) misaligned {
  char tag;
  char *pointer;
};

LBOX_ENTRY("a") void fits(struct aligned s);
LBOX_ENTRY("a") void copied(struct misaligned *s LBOX_IN(1));
// expected-error@+1 {{'split' passes a packed struct with a misaligned pointer}}
LBOX_ENTRY("a") void split(struct misaligned s);

#define SIZED __attribute__((pass_object_size(0)))
// expected-error@+1 {{'sized' does not follow the plain C calling convention}}
LBOX_ENTRY("a") void sized(void *const p SIZED);
