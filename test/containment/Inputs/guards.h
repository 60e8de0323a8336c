// Takes guards out. The product has no switch for that, so the root of a child
// process rewrites its private copy of the program, or relabels its pages.
#ifndef LBOX_TEST_CONTAINMENT_GUARDS_H
#define LBOX_TEST_CONTAINMENT_GUARDS_H

#include "image.h"
#include <stddef.h>

// Writes instructions over code.
void plant_all(uintptr_t address, const uint32_t *instructions, size_t count);
#define PLANT(address, ...)                                                    \
  do {                                                                         \
    const uint32_t planted[] = {__VA_ARGS__};                                  \
    plant_all(address, planted, sizeof planted / sizeof *planted);             \
  } while (0)

void relabel(struct extent pages, unsigned label);
// Gives the page at this address the label that everyone dominates.
void publish(uintptr_t address);

// A function of the root's returns its first argument, and does nothing else.
void lift_function(const char *name);
// The same, but it returns this small number.
void lift_answer(const char *name, int answer);
// box's code gets the root's label.
void lift_labels(void);
// The system-call gate hands every call to the kernel, as the root's own.
void lift_policy(void);
// The runtime believes that a compartment can reach every address.
void lift_range_checks(void);

// These turn instructions into nops, and fail the test if they find none.
void lift_refusals(struct extent code, unsigned reason);
void lift_loads(struct extent code, unsigned first, unsigned last);
void lift_shifts(struct extent code, unsigned of);
void lift_moves(struct extent code, unsigned to);
void lift_calls(struct extent code, uintptr_t callee);
void lift_ecalls(struct extent code);
void lift_clears(struct extent code);
void lift_fcsr_writes(struct extent code);

#endif
