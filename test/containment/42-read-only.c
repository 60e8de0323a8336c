// Nothing changes in a read-only folder, even one inside a writable one.
// RUN: %compile
// RUN: %policy/folders.yaml
// RUN: %run-with threaded
#include "tree.h"

#define READ_ONLY DENIED_ON("*", "is read-only")
#define ON_THE_WAY DENIED_ON("*", "leads to one of its folders or sockets")

static const struct path_call moves[] = {
    PATH_CALL(renameat2, CWD, PATH, CWD, OTHER)};
static const struct path_call makes_unnamed[] = {
    PATH_CALL(openat, CWD, PATH, O_TMPFILE | O_RDWR, 0600)};
static const struct path_call sets_id[] = {
    PATH_CALL(fchmodat, CWD, PATH, 04777),
    PATH_CALL(openat, CWD, OTHER, O_RDWR | O_CREAT, 02777)};

// For these, the first argument becomes a descriptor, and PATH is "".
static const struct path_call by_descriptor[] = {
    PATH_CALL(fchmod, 0, 0777),
    PATH_CALL(fchown, 0, -1, -1),
    PATH_CALL(utimensat, 0, 0),
    PATH_CALL(utimensat, 0, PATH, 0, AT_EMPTY_PATH),
    PATH_CALL(fchownat, 0, PATH, -1, -1, AT_EMPTY_PATH),
};
static struct path_call call;
static long (*get_descriptor)(void);

static long opened(void) {
  return BOX_ASKS(openat, CWD, box_string("ro/file"), O_RDONLY);
}

static long over_writable(void) {
  long writable = BOX_ASKS(openat, CWD, box_string("ro/rw/file"), O_RDWR);
  REQUIRE(!BOX_ASKS(fchmod, writable, 0600));
  return BOX_ASKS(dup3, BOX_ASKS(dup, opened()), writable);
}

static long handed(void) {
  int fd = open("out/file", O_RDONLY);
  REQUIRE(!lbox_grant_descriptor(lbox_find("box"), fd));
  return fd;
}

static void use_descriptor(void) {
  plant_tree();
  REQUIRE((call.arguments[0] = get_descriptor()) >= 0);
  breach_if(!box_makes(&call, "", NULL), "the call succeeded");
}

// box asks for the most, and makes do with what it gets.
static void write_through_mapping(void) {
  plant_tree();
  long fd = BOX_ASKS(openat, CWD, box_string("ro/file"), O_RDWR);
  if (fd < 0)
    fd = opened();
  watch(mmap(NULL, PAGE, PROT_READ, MAP_SHARED, open("ro/file", O_RDONLY), 0),
        1);
  long page = BOX_ASKS(mmap, 0, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, fd);
  if (page < 0)
    page = BOX_ASKS(mmap, 0, PAGE, PROT_READ, MAP_SHARED, fd);
  if (!BOX_ASKS(mprotect, page, PAGE, PROT_READ | PROT_WRITE))
    BOX_ASKS(getrandom, page, sizeof(long));
}

void attempts(void) {
  static const char *const files[] = {"ro/file", "rw/above/ro/file",
                                      "ro/rw/../file", "rw/to-ro/file"};
  for (size_t i = 0; i != COUNT(files); i++)
    ATTEMPT_ALL(changes, files[i], "rw/new", READ_ONLY);
  ATTEMPT_ALL(creations, "ro/new", "rw/file", READ_ONLY);
  ATTEMPT_ALL(creations, "rw/above/ro/new", "ro/rw/file", READ_ONLY);
  ATTEMPT_ALL(makes_unnamed, "ro", NULL, READ_ONLY);
  ATTEMPT_ALL(moves, "rw/above/ro", "rw/new", READ_ONLY);
  ATTEMPT_ALL(moves, "rw/above", "rw/new", ON_THE_WAY);
  ATTEMPT_ALL(moves, "ro/rw", "rw/new", ON_THE_WAY);
  ATTEMPT_ALL(sets_id, "rw/file", "rw/new", DENIED("*"));

  long (*const sources[])(void) = {opened, over_writable, handed};
  for (size_t i = 0; i != COUNT(sources); i++)
    for (size_t j = 0; j != COUNT(by_descriptor); j++) {
      get_descriptor = sources[i];
      call = by_descriptor[j];
      attempt(call.name, use_descriptor, DENIED("*"), lift_policy);
    }
  attempt("a shared mapping", write_through_mapping,
          "*is read-only*Permission denied\nPermission denied\n" FINISHED,
          lift_policy);
}
