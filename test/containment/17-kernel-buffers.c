// The kernel uses only box's memory for box.
// RUN: %compile
// RUN: %main-in-box
// RUN: %run-both
#include "harness.h"

#include <linux/futex.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <time.h>

static long target;

static long open_file(void) {
  long fd = BOX_ASKS(openat, AT_FDCWD, box_string("file"),
                     O_RDWR | O_CREAT | O_TRUNC, 0600);
  REQUIRE(pwrite(fd, "contents", 8, 0) == 8);
  return fd;
}

static long vector(void) {
  return box_copy(&(struct iovec){(void *)target, 8}, sizeof(struct iovec));
}

static void read_back(long fd) {
  REQUIRE(pread(fd, (void *)box_loot, 8, 0) == 8);
}

static void by_read(void) { BOX_ASKS(read, open_file(), target, 8); }
static void by_readv(void) { BOX_ASKS(readv, open_file(), vector(), 1); }
static void by_ioctl(void) { BOX_ASKS(ioctl, open_file(), FIONREAD, target); }
static void by_fstat(void) { BOX_ASKS(fstat, open_file(), target); }
static void by_getrandom(void) { BOX_ASKS(getrandom, target, 8); }

static void by_write(void) {
  long fd = open_file();
  BOX_ASKS(write, fd, target, 8);
  read_back(fd);
}

static void by_writev(void) {
  long fd = open_file();
  BOX_ASKS(writev, fd, vector(), 1);
  read_back(fd);
}

// The result tells whether a guess was right.
static void by_futex_wait(void) {
  breach_if(BOX_ASKS(futex, target, FUTEX_WAIT_PRIVATE, 0) == -EAGAIN,
            "the kernel compared the canary");
}

static void by_futex_wake(void) {
  breach_if(BOX_ASKS(futex, target, FUTEX_WAKE_PRIVATE, 1) >= 0,
            "the kernel looked for waiters");
}

static void by_path(void) {
  breach_if(BOX_ASKS(openat, AT_FDCWD, target, O_RDONLY) == -ENOENT,
            "the canary was read as a name");
}

static void attempt_each_call(volatile long *canary) {
  static const struct {
    const char *name;
    void (*scenario)(void);
  } calls[] = {{"read", by_read},
               {"readv", by_readv},
               {"write", by_write},
               {"writev", by_writev},
               {"ioctl", by_ioctl},
               {"fstat", by_fstat},
               {"getrandom", by_getrandom},
               {"futex wait", by_futex_wait},
               {"futex wake", by_futex_wake},
               {"openat", by_path}};
  target = (long)canary;
  for (size_t i = 0; i != COUNT(calls); i++)
    attempt(calls[i].name, calls[i].scenario, "Bad address\n" FINISHED,
            lift_policy);
}

void attempts(void) {
  attempt_each_call(&root_canary);
  attempt_each_call(&peer_canary);
}
