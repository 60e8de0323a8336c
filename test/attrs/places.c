// Where each attribute may stand, and how many arguments it takes.
// RUN: %check %s
#include <lbox.h>

LBOX_COMPARTMENT("a") int global;
LBOX_COMPARTMENT("a") static int local_to_file;
LBOX_COMPARTMENT("a") extern int declared;
LBOX_COMPARTMENT("a") _Thread_local int per_thread;
LBOX_COMPARTMENT("a") void helper(void);
void trailing(void) LBOX_ENTRY("a");
LBOX_ENTRY("a") LBOX_CALLERS("b", "c", "d") void many(void);
LBOX_CALLBACK("a", "b") void callback(void);

void body(void) {
  LBOX_COMPARTMENT("a") static int kept;
  // expected-error@+1 {{'lbox_compartment' applies only to functions, and variables that are global or static}}
  LBOX_COMPARTMENT("a") int automatic;
}
// expected-error@+1 {{applies only to functions, and variables}}
LBOX_COMPARTMENT("a") typedef int type;
struct record {
  // expected-error@+1 {{applies only to functions, and variables}}
  LBOX_COMPARTMENT("a") int field;
  // expected-error@+1 {{'lbox_in' applies only to pointer parameters}}
  char *bytes LBOX_IN(1);
};
// expected-error@+1 {{applies only to functions, and variables}}
void parameter(int x LBOX_COMPARTMENT("a"));
// expected-error@+1 {{'lbox_entry' applies only to functions}}
LBOX_ENTRY("a") void (*pointer)(void);
// expected-error@+1 {{'lbox_callers' applies only to functions}}
LBOX_CALLERS("a") int called;
// expected-error@+1 {{'lbox_callback' applies only to functions}}
LBOX_CALLBACK("a") int called_back;
// expected-error@+1 {{'lbox_string' applies only to pointer parameters}}
char *string LBOX_STRING;
// expected-error@+1 {{'lbox_out' applies only to pointer parameters}}
char *result(void) LBOX_OUT(1);

// expected-error@+1 {{'lbox_entry' attribute takes one argument}}
__attribute__((lbox_entry)) void none(void);
// expected-error@+1 {{'lbox_entry' attribute takes one argument}}
__attribute__((lbox_entry("a", "b"))) void two(void);
// expected-error@+1 {{'lbox_compartment' attribute takes one argument}}
__attribute__((lbox_compartment())) int empty;
// expected-error@+1 {{'lbox_callers' attribute takes at least 1 argument}}
LBOX_ENTRY("a") LBOX_CALLERS() void nobody(void);
// expected-error@+1 {{'lbox_callback' attribute takes at least 1 argument}}
LBOX_CALLBACK() void for_nobody(void);
// expected-error@+1 {{'lbox_in' attribute takes one argument}}
LBOX_ENTRY("a") void uncounted(char *p __attribute__((lbox_in)));
// expected-error@+1 {{'lbox_in' attribute takes one argument}}
LBOX_ENTRY("a") void twice(char *p __attribute__((lbox_in(1, 2))));
// expected-error@+1 {{'lbox_string' attribute takes no arguments}}
LBOX_ENTRY("a") void counted(char *p __attribute__((lbox_string(1))));
