// Puts the two ends of a call where WAY says. Unmarked static functions are
// copied to whichever side uses them.
#ifndef LBOX_TEST_RUN_DIRECTIONS_H
#define LBOX_TEST_RUN_DIRECTIONS_H

#include "check.h"

#define DOWN 1     // the root calls b
#define UP 2       // a calls the root
#define SIDEWAYS 3 // a calls b

#ifndef WAY
#define WAY DOWN
#endif

#if WAY == DOWN
#define CALLER
#define CALLEE LBOX_ENTRY("b")
#define CALLED_BACK LBOX_CALLBACK("b")
#elif WAY == UP
#define CALLER LBOX_ENTRY("a")
#define CALLEE LBOX_CALLBACK("a")
#define CALLED_BACK LBOX_ENTRY("a")
#else
#define CALLER LBOX_ENTRY("a")
#define CALLEE LBOX_ENTRY("b") LBOX_CALLERS("a")
#define CALLED_BACK LBOX_ENTRY("a") LBOX_CALLERS("b")
#endif

#endif
