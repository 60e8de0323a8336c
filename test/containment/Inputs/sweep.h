// Interrupts a call at each of its instructions. Needs lbox-run --count.
#ifndef LBOX_TEST_CONTAINMENT_SWEEP_H
#define LBOX_TEST_CONTAINMENT_SWEEP_H

#include <stdint.h>

// make_call calls the root's function named call_site. It is run many times,
// each with one signal, whose handler calls handle. Fails the test unless a
// signal came at every instruction that ran in that function, in the root's
// gates, in box and in peer.
void sweep(const char *call_site, void (*make_call)(void),
           void (*handle)(uintptr_t pc));

#endif
