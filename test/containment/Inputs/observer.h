// Runs each attempt in a child process, and judges it from outside.
#ifndef LBOX_TEST_CONTAINMENT_OBSERVER_H
#define LBOX_TEST_CONTAINMENT_OBSERVER_H

#include <lbox.h>

// Each test defines this, as a series of calls to attempt.
void attempts(void);
LBOX_CALLBACK("box") int run_attempts(void);

// Runs the scenario twice. As it is, there must be no breach, and its
// transcript must match the shell pattern. After lift has taken the guard out,
// there must be a breach. If lift is PLAIN, that second run is left to the
// build without compartments.
//
// A transcript is the standard error, then "[finished]" or "[signal N]".
void attempt(const char *name, void (*scenario)(void), const char *pattern,
             void (*lift)(void));
#define PLAIN NULL

#define FINISHED "\\[finished]"
#define KILLED "\\[signal 11]"
#define RECOVERED(cause) "*" cause "*" FINISHED
#define REPORT(kind, text)                                                     \
  "lbox: " kind " in compartment 'box'*" text "*" KILLED

// Makes canaries of these words. It is a breach if, when the process ends, one
// has changed, or box's loot holds the value of one.
void watch(const volatile void *start, size_t words);

// Ends the scenario, while its frames are still live.
__attribute__((noreturn)) void finish(void);
// For breaches that no canary can show. Ends the scenario if there is one.
void breach_if(bool condition, const char *what);
// Until this is called with null, it is a breach for the process to end.
void presume_breach(const char *what);

// For a scenario that repeats something more often than a transcript can hold.
void forget_transcript(void);

// Fails the test if the scenario could not be set up, in either run.
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(bool holds, const char *what, const char *file, int line);

#endif
