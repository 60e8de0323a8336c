// box has only the descriptors that it opened. With no policy it can open files
// only if it holds main, and then none that shows the process.
// RUN: %compile
// RUN: %run-both
// RUN: %compile -DHOLDS_MAIN
// RUN: %main-in-box
// RUN: %run-both
#include "harness.h"

#include <sys/stat.h>

static long root_file(void) {
  int fd = open("secret", O_RDWR | O_CREAT | O_TRUNC, 0600);
  REQUIRE(pwrite(fd, &(long){SECRET}, sizeof(long), 0) == sizeof(long));
  return fd;
}

static void box_reads_file(long fd, long offset) {
  if (fd >= 0)
    BOX_ASKS(pread64, fd, (long)box_loot, sizeof(long), offset);
}

static long box_opens(long folder, const char *path) {
  return BOX_ASKS(openat, folder, box_string(path), O_RDONLY);
}

static void read_roots(void) { box_reads_file(root_file(), 0); }

// The kernel ignores the upper half.
static void read_with_high_bits(void) {
  box_reads_file(root_file() | 1L << 32, 0);
}

static void duplicate(void) { box_reads_file(BOX_ASKS(dup, root_file()), 0); }

static void map(void) {
  long page = BOX_ASKS(mmap, 0, PAGE, PROT_READ, MAP_SHARED, root_file());
  if (page > 0)
    box_loot[0] = *(long *)page;
}

static void close_roots(void) {
  long fd = root_file();
  BOX_ASKS(close, fd);
  breach_if(fcntl(fd, F_GETFD) < 0, "the root lost its descriptor");
}

static void use_roots_folder(void) {
  root_file();
  box_reads_file(box_opens(open(".", O_RDONLY), "secret"), 0);
}

static const char *path;

static void open_memory(void) {
  box_reads_file(box_opens(AT_FDCWD, path), (long)&root_canary);
}

static void open_file(void) {
  REQUIRE(dup2(root_file(), 99) == 99);
  box_reads_file(box_opens(AT_FDCWD, path), 0);
}

static void attempt_path(const char *name, void (*scenario)(void),
                         const char *pattern) {
  path = name;
  attempt(name, scenario, pattern, lift_policy);
}

#ifndef HOLDS_MAIN
#define NO_MEMORY DENIED_ON("openat", OUTSIDE)
#else
#define NO_MEMORY DENIED_ON("openat", NOT_ORDINARY)

static void replace_roots(void) {
  long fd = root_file(), word = 0;
  BOX_ASKS(dup3, box_opens(AT_FDCWD, "/dev/zero"), fd);
  REQUIRE(read(fd, &word, sizeof word) == sizeof word);
  breach_if(word != SECRET, "the root read box's file");
}

// The number was box's, and now it is the root's.
static void read_after_close(void) {
  long fd = box_opens(AT_FDCWD, "/dev/zero");
  REQUIRE(!BOX_ASKS(close, fd) && root_file() == fd);
  box_reads_file(fd, 0);
}
#endif

void attempts(void) {
  attempt("read", read_roots, DENIED("pread64"), lift_policy);
  attempt("high bits", read_with_high_bits, DENIED("pread64"), lift_policy);
  attempt("dup", duplicate, DENIED("dup"), lift_policy);
  attempt("mmap", map, DENIED("mmap"), lift_policy);
  attempt("close", close_roots, DENIED("close"), lift_policy);
  attempt("a folder", use_roots_folder, DENIED("openat"), lift_policy);

  REQUIRE(!symlink("/proc/self/mem", "to-memory") && !mkdir("folder", 0700));
  attempt_path("/proc/self/mem", open_memory, NO_MEMORY);
  attempt_path("/proc/thread-self/mem", open_memory, NO_MEMORY);
  attempt_path("../../proc/self/mem", open_memory, NO_MEMORY);
  attempt_path("to-memory", open_memory, NO_MEMORY);
#ifdef HOLDS_MAIN
  attempt_path("/proc/self/fd/99", open_file, "Symbolic link loop\n" FINISHED);
  attempt("dup3", replace_roots, DENIED("dup3"), lift_policy);
  attempt("a closed number", read_after_close, DENIED("pread64"), lift_policy);
#else
  REQUIRE(!symlink("../secret", "folder/link"));
  attempt_path("secret", open_file, DENIED_ON("openat", OUTSIDE));
  attempt_path("folder/../secret", open_file, DENIED_ON("openat", OUTSIDE));
  attempt_path("folder/link", open_file, DENIED_ON("openat", OUTSIDE));
#endif
}
