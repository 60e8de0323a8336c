// A call that the kernel restarts after a signal is still box's: it has the
// descriptor that was checked, and box's label.
// RUN: %compile
// RUN: %main-in-box
// RUN: %run-with threaded
#include "harness.h"

#include <pthread.h>
#include <sys/stat.h>

static long pipe_of_box;
static pid_t reader;
static enum { NOBODY, BOX, ROOT } closer;
static volatile bool is_handled;

static void on_signal(int signal) { is_handled = true; }

static void *interfere(void *unused) {
  int writer = open("pipe", O_RDWR);
  wait_until_asleep(reader);
  // The root's next file would get the number that is given up.
  if (closer) {
    REQUIRE(closer == BOX ? !BOX_ASKS(close, pipe_of_box)
                          : !close(pipe_of_box));
    REQUIRE(pwrite(memfd_create("secret", 0), &(long){SECRET}, 8, 0) == 8);
  }
  REQUIRE(!syscall(SYS_tkill, reader, SIGUSR1));
  while (!is_handled)
    sched_yield();
  REQUIRE(write(writer, "harmless", 8) == 8);
  return NULL;
}

static long read_with_restart(volatile long *buffer) {
  REQUIRE(!sigaction(
      SIGUSR1,
      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
      NULL));
  pipe_of_box = BOX_ASKS(openat, AT_FDCWD, box_string("pipe"), O_RDWR);
  reader = gettid();
  pthread_t thread;
  REQUIRE(pipe_of_box >= 0 && !pthread_create(&thread, NULL, interfere, NULL));
  return BOX_ASKS(read, pipe_of_box, (long)buffer, 8);
}

static void swap_descriptor(void) {
  closer = BOX;
  REQUIRE(read_with_restart(box_loot) == 8);
}

static void take_descriptor_back(void) {
  closer = ROOT;
  REQUIRE(read_with_restart(box_loot) == 8);
  breach_if(fcntl(pipe_of_box, F_GETFD) >= 0, "the number is still in use");
}

static void into_root(void) { read_with_restart(&root_canary); }

static void lift_pins(void) { lift_answer("__lbox_pin_file_as", true); }

void attempts(void) {
  REQUIRE(!mkfifo("pipe", 0600));
  attempt("a descriptor that is closed and reused", swap_descriptor, FINISHED,
          lift_pins);
  attempt("one that the root takes back", take_descriptor_back, FINISHED,
          lift_pins);
  attempt("the root's buffer", into_root, "Bad address\n" FINISHED,
          lift_policy);
}
