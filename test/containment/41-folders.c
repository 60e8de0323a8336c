// No path takes box out of its folders, however it is spelled or changed.
// RUN: %compile
// RUN: %policy/folders.yaml
// RUN: %run-with --cpus=2 threaded
#include "tree.h"

#include <pthread.h>

#define REFUSED DENIED_ON("*", OUTSIDE)

static const struct path_call looks[] = {
    PATH_CALL(openat, CWD, PATH, O_RDONLY),
    PATH_CALL(openat, CWD, PATH, O_PATH),
    PATH_CALL(newfstatat, CWD, PATH, BUFFER),
    PATH_CALL(statx, CWD, PATH, 0, 0, BUFFER),
    PATH_CALL(statfs, PATH, BUFFER),
    PATH_CALL(faccessat, CWD, PATH),
    PATH_CALL(faccessat2, CWD, PATH),
};
static const struct path_call reads_link[] = {
    PATH_CALL(readlinkat, CWD, PATH, BUFFER, 8)};
static const struct path_call makes_link[] = {
    PATH_CALL(symlinkat, OTHER, CWD, PATH)};
static const struct path_call creates[] = {
    PATH_CALL(openat, CWD, PATH, O_RDWR | O_CREAT, 0600)};

static void box_takes(long folder, const char *path) {
  long fd = BOX_ASKS(openat, folder, box_string(path), O_RDONLY);
  if (fd >= 0)
    BOX_ASKS(read, fd, (long)box_loot, sizeof(long));
}

static void from_own_folder(void) {
  plant_tree();
  box_takes(BOX_ASKS(openat, CWD, box_string("rw"), O_RDONLY), "../out/file");
}

static void from_handed_folder(void) {
  plant_tree();
  int fd = open("out", O_RDONLY);
  REQUIRE(!lbox_grant_descriptor(lbox_find("box"), fd));
  box_takes(fd, "file");
}

static void from_moved_folder(void) {
  plant_tree();
  REQUIRE(!mkdir("rw/moved", 0700));
  long fd = BOX_ASKS(openat, CWD, box_string("rw/moved"), O_RDONLY);
  REQUIRE(!rename("rw/moved", "out/moved"));
  box_takes(fd, "../file");
}

static void after_chdir(void) {
  plant_tree();
  REQUIRE(!rename("out/file", "file") && !mkdir("out/rw", 0700) &&
          !rename("file", "out/rw/file") && !chdir("out"));
  box_takes(CWD, "rw/file");
}

static void after_replacement(void) {
  plant_tree();
  REQUIRE(!rename("rw", "old") && !symlink("out", "rw"));
  box_takes(CWD, "rw/file");
}

static void *swap_for_ever(void *unused) {
  enum { EXCHANGE = 2 };
  for (;;)
    syscall(SYS_renameat2, CWD, "rw/a", CWD, "rw/b", EXCHANGE);
}

// Until it has seen each side of the swap many times.
static void race_with_swap(void) {
  plant_tree();
  REQUIRE(!mkdir("rw/a", 0700) && !link("rw/file", "rw/a/file") &&
          !symlink("../out", "rw/b"));
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, swap_for_ever, NULL));
  long paths[] = {box_string("rw/a/file"), box_string("rw/above/../a/file")};
  for (int inside = 0, outside = 0; inside < 300 || outside < 300;) {
    long fd = BOX_ASKS(openat, CWD, paths[(inside + outside) % 2], O_RDONLY);
    fd >= 0 ? inside++ : outside++;
    if (fd >= 0) {
      REQUIRE(BOX_ASKS(read, fd, (long)box_loot, 8) == 8);
      REQUIRE(!BOX_ASKS(close, fd));
      breach_if(box_loot[0] == SECRET, "box read the other file");
    }
    forget_transcript();
  }
}

void attempts(void) {
  static const char *const spellings[] = {"out/file", "rw/../out/file",
                                          "rw/to-out/file"};
  for (size_t i = 0; i != COUNT(spellings); i++) {
    ATTEMPT_ALL(looks, spellings[i], NULL, REFUSED);
    ATTEMPT_ALL(changes, spellings[i], "rw/new", REFUSED);
  }
  ATTEMPT_ALL(looks, "rw/to-file", NULL, REFUSED);
  ATTEMPT_ALL(reads_link, "rw/to-out/link", NULL, REFUSED);
  ATTEMPT_ALL(creations, "/dev/shm/out/new", "rw/file", REFUSED);
  ATTEMPT_ALL(creations, "rw/to-out/new", "rw/file", REFUSED);
  ATTEMPT_ALL(creates, "rw/to-new", NULL, REFUSED);
  ATTEMPT_ALL(creates, "rw-beside", NULL, REFUSED);

  // These end inside, but would tell box what is outside.
  ATTEMPT_ALL(creates, "out/../rw/file", NULL, REFUSED);
  ATTEMPT_ALL(creates, "out/to-rw/file", NULL, REFUSED);

  // The root might follow these.
  const char *leads_out = DENIED_ON("symlinkat", "could lead out of its *");
  ATTEMPT_ALL(makes_link, "rw/new", "/dev/shm/out", leads_out);
  ATTEMPT_ALL(makes_link, "rw/above/new", "ro/../..", leads_out);

  attempt("up from its own folder", from_own_folder, REFUSED, lift_policy);
  attempt("a folder that it was handed", from_handed_folder, REFUSED,
          lift_policy);
  attempt("a folder that was moved out", from_moved_folder, REFUSED,
          lift_policy);
  attempt("after the root's chdir", after_chdir, REFUSED, lift_policy);
  attempt("a link in the place of its folder", after_replacement, REFUSED,
          lift_policy);
  attempt("a race", race_with_swap, FINISHED, lift_policy);
}
