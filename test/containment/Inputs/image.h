// Finds things in the running program. Only the root uses this.
#ifndef LBOX_TEST_CONTAINMENT_IMAGE_H
#define LBOX_TEST_CONTAINMENT_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

struct extent {
  uintptr_t start, end;
};

void read_image(void);

// Each of these fails the test if there is no such thing.
struct extent find_symbol(const char *compartment, const char *name);
struct extent find_gate(const char *caller, const char *owner,
                        const char *name);
// The first return pad in a function.
uintptr_t find_pad(const char *compartment, const char *function);
// The first slot of gate state.
uintptr_t find_slot(const char *compartment);
// Whole pages.
struct extent find_code(const char *compartment);
unsigned find_label(const char *compartment);

// Did the linker keep the gates' atomic instructions?
bool has_threaded_gates(void);

#endif
