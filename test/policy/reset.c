// A reset closes a compartment's files, and with them go its locks and shared
// mappings. A folder that was granted at run time stays.
// LINT-FLAGS: -I%src/test/run/Inputs
// RUN: %passes %boxed -O2 %s
#include "child.h"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define FOLDER "/dev/shm/folder"
#define FILE_NAME FOLDER "/locked"

LBOX_ENTRY("lib") int take_file(void) {
  int fd = open(FILE_NAME, O_RDWR | O_CREAT, 0600);
  EXPECT(ftruncate(fd, PAGE), 0);
  EXPECT(fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}), 0);
  EXPECT(flock(fd, LOCK_EX | LOCK_NB), 0);
  char *shared = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  ++*shared;
  EXPECT(dup2(fd, 100), 100);
  return fd;
}

LBOX_ENTRY("lib") LBOX_ON_FAULT() void fail(void) { crash(); }

// As another process sees them.
static int count_locks(void) {
  pid_t child = fork();
  if (child)
    return wait_for(child);
  int fd = open(FILE_NAME, O_RDWR);
  _exit(!!fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) +
        !!flock(fd, LOCK_EX | LOCK_NB));
}

static bool is_mapped(void) {
  static char maps[1 << 16];
  FILE *file = fopen("/proc/self/maps", "r");
  maps[fread(maps, 1, sizeof maps - 1, file)] = 0;
  fclose(file);
  return strstr(maps, FILE_NAME);
}

int main(void) {
  lbox_t lib = lbox_find("lib");
  EXPECT_ERROR(lbox_grant_folder(lib, FOLDER, true), ENOENT);
  EXPECT_ERROR(lbox_grant_folder(lib, "", true), ENOENT);
  EXPECT_ERROR(lbox_grant_folder(lib, NULL, true), EINVAL);
  EXPECT_ERROR(lbox_grant_folder(NULL, "/", true), EINVAL);
  EXPECT(mkdir(FOLDER, 0700) || chdir(FOLDER), 0);
  EXPECT(lbox_grant_folder(lib, ".", true), 0);
  EXPECT(chdir("/"), 0);

  // The last time, its file takes the number of stdin.
  for (int round = 1; round <= 3; round++) {
    if (round == 3)
      EXPECT(close(STDIN_FILENO), 0);
    int fd = take_file();
    EXPECT(count_locks(), 2);
    CHECK(is_mapped());
    if (round == 2)
      fail();
    EXPECT(lbox_reset(lib), 0);
    EXPECT_ERROR(fcntl(fd, F_GETFD), EBADF);
    EXPECT_ERROR(fcntl(100, F_GETFD), EBADF);
    EXPECT(count_locks(), 0);
    CHECK(!is_mapped());
  }
  EXPECT(getc(fopen(FILE_NAME, "r")), 3);
}
