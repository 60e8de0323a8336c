// No file shows box the memory of another, even if box holds main.
// RUN: %compile
// RUN: %main-in-box
// RUN: %run-both
#include "harness.h"

#define REFUSED DENIED_ON("openat", NOT_ORDINARY)

static const char *path;
static int flags;

static long box_opens(void) {
  return BOX_ASKS(openat, AT_FDCWD, box_string(path), flags);
}

static void open_path(void) { breach_if(box_opens() >= 0, "box opened it"); }

static void create(void) {
  int fd = open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
  REQUIRE(write(fd, &(long){SECRET}, sizeof(long)) == sizeof(long) &&
          !close(fd));
}

static void root_maps(void) {
  watch(mmap(NULL, PAGE, PROT_READ, MAP_SHARED, open("mapped", O_RDONLY), 0),
        1);
}

static void box_uses(long fd) {
  if (fd >= 0 && !(flags & O_TRUNC))
    BOX_ASKS(read, fd, (long)box_loot, sizeof(long));
}

static void open_mapped(void) {
  create();
  root_maps();
  box_uses(box_opens());
}

static void attempt_path(const char *name, int how, void (*scenario)(void),
                         const char *pattern) {
  path = name;
  flags = how;
  attempt(name, scenario, pattern, lift_policy);
}

void attempts(void) {
  static char program[4096];
  REQUIRE(readlink("/proc/self/exe", program, sizeof program - 1) > 0);
  REQUIRE(!symlink(program, "to-program"));
  attempt_path(program, O_RDONLY, open_path, REFUSED);
  attempt_path("to-program", O_RDONLY, open_path, REFUSED);
  attempt_path("/proc/self/exe", O_RDONLY, open_path,
               "Symbolic link loop\n" FINISHED);
  attempt_path("/proc/self/environ", O_RDONLY, open_path, REFUSED);
  attempt_path("/proc/self/cmdline", O_RDONLY, open_path, REFUSED);
  attempt_path("/proc/self/auxv", O_RDONLY, open_path, REFUSED);

  attempt_path("mapped", O_RDONLY, open_mapped, REFUSED);
  attempt_path("mapped", O_WRONLY | O_TRUNC, open_mapped, REFUSED);
  REQUIRE(!link("mapped", "other-name"));
  attempt_path("other-name", O_RDONLY, open_mapped, REFUSED);
}
