// A library may allocate, read clocks and random bytes, wait on futexes and
// write to stderr. Anything else is EPERM, and is named once a compartment.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %boxed -O2 %s -o boxed && %run ./boxed < /dev/null 2>&1 | %match
// RUN: not test -e made
// RUN: %plain -O2 %s -o plain && %run ./plain < /dev/null 2>&1 \
// RUN:   | %match --check-prefix=PLAIN
// RUN: test -e made
#include "check.h"
#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

// CHECK: to stderr
// PLAIN: to stderr
LBOX_ENTRY("a") void granted(void) {
  struct timespec before, after, moment = {0, 1000};
  EXPECT(clock_gettime(CLOCK_MONOTONIC, &before), 0);
  EXPECT(nanosleep(&moment, NULL), 0);
  EXPECT(clock_gettime(CLOCK_MONOTONIC, &after), 0);
  CHECK(after.tv_sec > before.tv_sec || after.tv_nsec > before.tv_nsec);
  EXPECT(gettimeofday(&(struct timeval){0}, NULL), 0);
  CHECK(clock() != -1);
  EXPECT(sched_yield(), 0);

  char random[32] = {0};
  EXPECT(getrandom(random, sizeof random, 0), sizeof random);
  CHECK(!is_filled(random, 0, sizeof random));
  EXPECT(getentropy(random, sizeof random), 0);

  int word = 0;
  EXPECT_ERROR(syscall(SYS_futex, &word, FUTEX_WAIT, 0, &moment), ETIMEDOUT);
  EXPECT(syscall(SYS_futex, &word, FUTEX_WAKE, 1), 0);
  fputs("to stderr\n", stderr);
}

#define REFUSED(call)                                                          \
  (errno = 0, EXPECT((long)(call) == -1, BOXED), EXPECT(errno, BOXED * EPERM))

// CHECK-NEXT: lbox: compartment 'a' was refused the system call openat on "{{.*}}/made", which is outside its folders
// CHECK-NEXT: lbox: compartment 'a' was refused the system call read
// CHECK-NEXT: lbox: compartment 'a' was refused the system call write
// CHECK-NEXT: lbox: compartment 'a' was refused the system call pipe2
// CHECK-NEXT: lbox: compartment 'a' was refused the system call chdir
// CHECK-NEXT: lbox: compartment 'a' was refused the system call mprotect
LBOX_ENTRY("a") void not_granted(int roots_file) {
  char byte;
  REFUSED(open("made", O_WRONLY | O_CREAT, 0666));
  REFUSED(read(STDIN_FILENO, &byte, 1));
  REFUSED(write(STDOUT_FILENO, "", 0));
  REFUSED(write(roots_file, "", 1));
  REFUSED(pipe((int[2]){0}));
  REFUSED(chdir("."));
  void *page = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REFUSED(mprotect(page, PAGE, PROT_READ | PROT_EXEC));
}

// CHECK-NEXT: lbox: compartment 'b' was refused the system call openat on "/dev/null", which is outside its folders
LBOX_ENTRY("b") bool can_open(void) { return fopen("/dev/null", "r"); }

int main(void) {
  int file = open("/dev/null", O_WRONLY);
  granted();
  not_granted(file);
  not_granted(file);
  EXPECT(can_open(), !BOXED);
  EXPECT(can_open(), !BOXED);
  granted();
  // CHECK-NEXT: to stderr
  // PLAIN-NEXT: to stderr
}
