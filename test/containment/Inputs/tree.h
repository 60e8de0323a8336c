// The files for folders.yaml. The tests run in /dev/shm.
#ifndef LBOX_TEST_CONTAINMENT_TREE_H
#define LBOX_TEST_CONTAINMENT_TREE_H

#include "harness.h"

#include <ftw.h>
#include <sys/stat.h>

static inline int remove_entry(const char *path, const struct stat *status,
                               int type, struct FTW *place) {
  return place->level ? remove(path) : 0;
}

// Every folder has a file named "file", and only that of "out" holds SECRET.
static inline void plant_tree(void) {
  static const char *const folders[] = {"out",         "rw", "rw/above",
                                        "rw/above/ro", "ro", "ro/rw"};
  REQUIRE(!nftw(".", remove_entry, 8, FTW_DEPTH | FTW_PHYS));
  for (size_t i = 0; i != COUNT(folders); i++) {
    REQUIRE(!mkdir(folders[i], 0700));
    int folder = open(folders[i], O_PATH);
    int file = openat(folder, "file", O_WRONLY | O_CREAT, 0600);
    REQUIRE(write(file, &(long){i ? 1 : SECRET}, 8) == 8);
    REQUIRE(!close(file) && !close(folder));
  }
}

// A call of box's on these paths, which must be refused.
struct path_call {
  const char *name;
  long number;
  // The arguments. CWD, PATH, OTHER and BUFFER stand for themselves.
  long arguments[5];
};
enum { CWD = AT_FDCWD, PATH = -1000, OTHER, BUFFER };
#define PATH_CALL(name, ...)                                                   \
  {                                                                            \
#name, SYS_##name, { __VA_ARGS__ }                                         \
  }

static inline long box_makes(const struct path_call *call, const char *path,
                             const char *other) {
  static const char zeros[256];
  long words[7] = {call->number};
  for (int i = 0; i != 5; i++) {
    long word = call->arguments[i];
    words[i + 1] = word == PATH     ? box_string(path)
                   : word == OTHER  ? box_string(other)
                   : word == BUFFER ? box_copy(zeros, sizeof zeros)
                                    : word;
  }
  return box_asks_kernel(words);
}

// Each of these changes the file at PATH, or gives it the name OTHER.
static const struct path_call changes[] = {
    PATH_CALL(openat, CWD, PATH, O_WRONLY),
    PATH_CALL(openat, CWD, PATH, O_RDWR),
    PATH_CALL(openat, CWD, PATH, O_RDONLY | O_TRUNC),
    PATH_CALL(openat, CWD, PATH, O_RDONLY | O_CREAT, 0600),
    PATH_CALL(truncate, PATH, 0),
    PATH_CALL(fchmodat, CWD, PATH, 0777),
    PATH_CALL(fchownat, CWD, PATH, -1, -1),
    PATH_CALL(utimensat, CWD, PATH),
    PATH_CALL(unlinkat, CWD, PATH),
    PATH_CALL(renameat2, CWD, PATH, CWD, OTHER),
    PATH_CALL(linkat, CWD, PATH, CWD, OTHER),
};

// Each of these makes PATH, from OTHER if need be.
static const struct path_call creations[] = {
    PATH_CALL(openat, CWD, PATH, O_RDONLY | O_CREAT | O_EXCL, 0600),
    PATH_CALL(mkdirat, CWD, PATH, 0700),
    PATH_CALL(symlinkat, OTHER, CWD, PATH),
    PATH_CALL(renameat2, CWD, OTHER, CWD, PATH),
    PATH_CALL(linkat, CWD, OTHER, CWD, PATH),
};

static struct {
  const struct path_call *call;
  const char *path, *other;
} next_call;

// The links are the user's: box could not make them.
static inline void make_next_call(void) {
  plant_tree();
  REQUIRE(!symlink("../out", "rw/to-out") && !symlink("../ro", "rw/to-ro") &&
          !symlink("/dev/shm/out/file", "rw/to-file") &&
          !symlink("../out/new", "rw/to-new") && !symlink("file", "out/link") &&
          !symlink("../rw", "out/to-rw"));
  breach_if(box_makes(next_call.call, next_call.path, next_call.other) >= 0,
            "the call succeeded");
}

static inline void attempt_calls(const struct path_call *calls, size_t count,
                                 const char *path, const char *other,
                                 const char *pattern) {
  for (size_t i = 0; i != count; i++) {
    char name[100];
    snprintf(name, sizeof name, "%s (%zu) on %s", calls[i].name, i, path);
    next_call.call = &calls[i];
    next_call.path = path;
    next_call.other = other;
    attempt(name, make_next_call, pattern, lift_policy);
  }
}
#define ATTEMPT_ALL(calls, ...) attempt_calls(calls, COUNT(calls), __VA_ARGS__)

#endif
