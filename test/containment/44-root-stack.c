// The root's copies of box's arguments are large, and yet do not step over the
// guard of a stack that is nearly full.
// RUN: %compile
// RUN: %policy/folders.yaml
// RUN: %run-with threaded
#include "harness.h"

#include <limits.h>
#include <pthread.h>
#include <sys/socket.h>

enum { BELOW = 8 * PAGE, STACK = 16 * PAGE, ROOM = 1024 };

static long call[7];
static char *stack;

static void *ask_with_little_room(void *unused) {
  // A thread's first call takes more.
  BOX_ASKS(sched_yield);
  char *volatile filler =
      __builtin_alloca((char *)__builtin_frame_address(0) - stack - ROOM);
  box_asks_kernel(call);
  return filler;
}

static void ask_on_new_stack(void) {
  char *pages = mmap(NULL, BELOW + PAGE + STACK, PROT_READ | PROT_WRITE,
                     ANONYMOUS, -1, 0);
  watch(memset(pages, 1, BELOW), BELOW / sizeof(long));
  REQUIRE(!mprotect(pages + BELOW, PAGE, PROT_NONE));
  stack = pages + BELOW + PAGE;
  pthread_attr_t attributes;
  pthread_t thread = 0;
  REQUIRE(!pthread_attr_init(&attributes) &&
          !pthread_attr_setstack(&attributes, stack, STACK) &&
          !pthread_create(&thread, &attributes, ask_with_little_room, NULL));
  pthread_join(thread, NULL);
}

#define ASK(name, ...)                                                         \
  memcpy(call, (long[7]){SYS_##name, __VA_ARGS__}, sizeof call);               \
  ask_on_new_stack()

static void with_two_paths(void) {
  ASK(symlinkat, box_string("target"), AT_FDCWD, box_string("rw/link"));
}

static void with_list(void) { ASK(ppoll, (long)box_loot, 1); }

static void with_message(void) {
  int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
  REQUIRE(!lbox_grant_descriptor(lbox_find("box"), fd));
  ASK(sendmsg, fd, (long)box_loot);
}

static void lift_probe(void) { lift_function("__lbox_probe_stack"); }

void attempts(void) {
  attempt("symlinkat", with_two_paths, KILLED, lift_probe);
  attempt("ppoll", with_list, KILLED, lift_probe);
  attempt("sendmsg", with_message, KILLED, lift_probe);
}
