// A sibling of the compartment that holds main.
#ifndef LBOX_TEST_MAIN_PEER_H
#define LBOX_TEST_MAIN_PEER_H

#include <lbox.h>

#define PEER LBOX_ENTRY("peer") LBOX_CALLERS("app")

// Each returns its thread's count so far.
PEER long peer_counts(void);
PEER long peer_adds(const long *step LBOX_IN(1));
// The number of threads whose destructors have run there.
PEER int peer_ended(void);
PEER void peer_calls(void (*function)(void));
// The same, from its destructor for this thread.
PEER void peer_calls_at_end(void (*function)(void));
// Writes "peer" to stderr at exit, and never lets go of that stream till then.
PEER void peer_hangs(void);
// Holds a recursive lock for a moment. False if it found the work half done.
PEER bool peer_works(void);
PEER LBOX_ON_FAULT(-1) int peer_sleeps(unsigned seconds);

#endif
