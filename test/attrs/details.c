// The marks that add to a contract: where they fit, and each way they do not.
// RUN: %check %s
// RUN: %check -xc++ %s
#include <lbox.h>

#define A LBOX_ENTRY("a")
struct object;
struct item {
  char *data;
  const char *name;
  void (*hook)(void);
  int size;
  int bits : 3;
  float weight;
};
#define ITEM struct item *i LBOX_INOUT(1)

A void members(ITEM LBOX_MEMBER_OUT(data, size) LBOX_MEMBER_IN(name, (16U))
                   LBOX_MEMBER_PRIVATE(hook));
A LBOX_RETURNS(2 * n) int *product(int n);
A LBOX_MALLOCED LBOX_RETURNS_STRING char *any_order(void);
A void *owns(char *s LBOX_KEPT_BY(return) LBOX_STRING);
A void stated(char **p LBOX_OUT(1) LBOX_RETURNS_STRING);
A LBOX_RETURNS(n)
int *renamed(int n);
A LBOX_RETURNS(m)
int *renamed(int m);

// expected-error@+1 {{applies only to functions and their parameters}}
LBOX_KEPT int variable;
// expected-error@+1 {{'no_entry' has a contract but is not an entry}}
LBOX_RETURNS_STRING char *no_entry(void);
// expected-error@+2 {{the result of 'differs' has two different contracts}}
A LBOX_RETURNS(1) int *differs(void);
A LBOX_RETURNS(2) int *differs(void);

// expected-error@+1 {{the count of 'lbox_text' must be one integer parameter}}
A void text_count(char *s LBOX_TEXT(2 * n), int n);
// expected-error@+1 {{needs a pointer to char or void, not 'int *'}}
A void text_type(int *s LBOX_TEXT(n), int n);
// expected-error@+1 {{needs a pointer to pointers to char, not 'char *'}}
A void list_type(char *s LBOX_STRING_LIST);
// expected-error@+1 {{needs a pointer to the object's own type}}
A void resident_void(void *p LBOX_RESIDENT);
// expected-error@+1 {{has no known size}}
A void resident_size(struct object *p LBOX_RESIDENT);

// expected-error@+1 {{LBOX_FILLED must follow LBOX_OUT(n) or LBOX_INOUT(n)}}
A int filled_in(char *p LBOX_IN(4) LBOX_FILLED(return));
// expected-error@+1 {{LBOX_FILLED needs 'return' to be an integer}}
A void filled_void(char *p LBOX_OUT(4) LBOX_FILLED(return));
// expected-error@+1 {{needs 'n' to point to an integer, with LBOX_OUT(1)}}
A void filled_holder(char *p LBOX_OUT(4) LBOX_FILLED(*n), int *n);
// expected-error@+1 {{LBOX_RETURNS names 'n+1', which is not a parameter}}
A LBOX_RETURNS(n + 1) int *sum(int n);

// expected-error@+1 {{LBOX_KEPT must follow a contract that copies}}
A void kept_alone(char *p LBOX_KEPT);
// expected-error@+1 {{LBOX_KEPT_BY needs 'n' to point to an object}}
A void kept_by_number(char *p LBOX_STRING LBOX_KEPT_BY(n), int n);
// expected-error@+1 {{LBOX_KEPT_BY needs 'out' to point to an object}}
A void kept_by_place(char *p LBOX_STRING LBOX_KEPT_BY(out), void **out);
// expected-error@+1 {{is one owner too many}}
A void kept_twice(char *p LBOX_STRING LBOX_KEPT LBOX_KEPT_BY(p));
// expected-error@+1 {{LBOX_KEPT needs an entry of a compartment that only the root may call}}
LBOX_CALLBACK("a") void kept_up(char *p LBOX_STRING LBOX_KEPT);
// expected-error@+1 {{LBOX_RELEASES needs an entry of a compartment that only}}
A LBOX_CALLERS("b") void released_sideways(void *p LBOX_RELEASES);
// expected-error@+1 {{LBOX_RESIDENT needs an entry of a compartment that only}}
A LBOX_CALLERS("b") void resident_sideways(int *p LBOX_RESIDENT);
// expected-error@+1 {{LBOX_RELEASES belongs after a parameter that points to data}}
A void released_number(int n LBOX_RELEASES);
// expected-error@+1 {{LBOX_RETURNED takes the place of a contract}}
A void returned_copy(char *p LBOX_STRING LBOX_RETURNED);

// expected-error@+1 {{needs a function that returns a pointer to data}}
A LBOX_RETURNS_STRING int returns_number(void);
// expected-error@+1 {{LBOX_RETURNS_STRING needs a pointer to char}}
A LBOX_RETURNS_STRING int *returns_numbers(void);
// expected-error@+1 {{needs a pointer to a pointer that may be written}}
A void returns_flat(char *p LBOX_RETURNS_STRING);
// expected-error@+1 {{implies LBOX_OUT(1), and takes no other contract}}
A void returns_inout(char **p LBOX_INOUT(1) LBOX_RETURNS_STRING);
// expected-error@+1 {{follows another mark of what is returned}}
A LBOX_RETURNS(1) LBOX_RETURNS_STRING char *returns_twice(void);
// expected-error@+1 {{LBOX_RETURNS_INTO needs 'p' to have a contract that copies}}
A LBOX_RETURNS_INTO(p)
char *into_nothing(char *p);
// expected-error@+1 {{has no known size}}
A LBOX_RETURNS(1) struct object *returns_opaque(void);
// expected-error@+1 {{LBOX_MALLOCED needs LBOX_RETURNS or LBOX_RETURNS_STRING}}
A LBOX_MALLOCED char *malloced_alone(void);

// expected-error@+1 {{must follow a contract that copies a struct}}
A void member_alone(struct item *i LBOX_MEMBER_STRING(name));
// expected-error@+1 {{names 'nmae', which is not a whole member of 'item'}}
A void member_unknown(ITEM LBOX_MEMBER_STRING(nmae));
// expected-error@+1 {{names 'bits', which is not a whole member}}
A void member_bits(ITEM LBOX_MEMBER_IN(data, bits));
// expected-error@+1 {{needs 'weight' to be an integer}}
A void member_count(ITEM LBOX_MEMBER_IN(data, weight));
// expected-error@+1 {{needs 'size' to be a pointer}}
A void member_number(ITEM LBOX_MEMBER_PRIVATE(size));
// expected-error@+1 {{needs 'name' to be a pointer to memory that may be written}}
A void member_const(ITEM LBOX_MEMBER_OUT(name, size));
// expected-error@+1 {{needs 'hook' to be a pointer to data}}
A void member_function(ITEM LBOX_MEMBER_IN(hook, 1));
// expected-error@+1 {{is the second mark for 'name'}}
A void member_twice(ITEM LBOX_MEMBER_STRING(name) LBOX_MEMBER_PRIVATE(name));
