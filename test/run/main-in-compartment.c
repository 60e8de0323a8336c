// An unmodified program runs whole in a compartment, as it does plainly.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %plain -O2 %s -o plain
// RUN: %boxed -flattice-box=app -O0 %s -o O0
// RUN: %boxed -flattice-box=app -O2 -flto %s -o lto

// RUN: for program in plain O0 lto; do \
// RUN:   echo input | %exits 7 %run ./$program work '' 'a b' 2>&1 | %match \
// RUN:   || exit; done
// CHECK:      4 arguments: [work] [] [a b]
// CHECK-NEXT: read input
// CHECK-NEXT: exit handler
// RUN: grep -x 'never closed' unflushed

// RUN: %exits 9 %run ./lto exit 2>&1 | %match --check-prefix=EXIT
// EXIT: exit handler
// RUN: %exits 5 %run ./lto _exit 2>&1 | count 0
// RUN: %exits 134 %run ./lto abort 2>&1 | count 0
// RUN: %exits 134 %run ./lto assert 2>&1 | %match --check-prefix=ASSERT
// ASSERT: Assertion failed: argc > 2 {{.*}}
// RUN: %exits 139 %run ./O0 crash 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: lbox: memory fault in compartment 'app'
#include "check.h"
#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

static void files(void) {
  EXPECT(mkdir("folder", 0777), 0);
  FILE *file = fopen("folder/old", "w");
  CHECK(file);
  fputs("longer than what replaces it", file);
  CHECK(freopen("folder/old", "w+", file));
  fputs("12 34", file);
  rewind(file);
  int a, b;
  EXPECT(fscanf(file, "%d %d", &a, &b), 2);
  EXPECT(a + b, 46);
  EXPECT(fclose(file), 0);

  EXPECT(rename("folder/old", "folder/new"), 0);
  EXPECT_ERROR(open("folder/old", O_RDONLY), ENOENT);
  EXPECT(access("folder/new", R_OK), 0);
  int fd = open("folder/new", O_RDONLY);
  struct stat status;
  EXPECT(fstat(fd, &status), 0);
  EXPECT(status.st_size, 5);
  EXPECT(strcmp(mmap(NULL, 5, PROT_READ, MAP_PRIVATE, fd, 0), "12 34"), 0);
  EXPECT(close(fd), 0);

  DIR *folder = opendir("folder");
  int entries = 0;
  while (readdir(folder))
    entries++;
  EXPECT(entries, 3);
  closedir(folder);

  char *path = realpath("folder/../folder/new", NULL);
  CHECK(path);
  EXPECT(remove(path), 0);
  EXPECT(remove("folder"), 0);
}

static void temporary_files(void) {
  char name[] = "tempXXXXXX";
  int fd = mkstemp(name), copy = dup(fd);
  EXPECT(write(copy, "x", 1), 1);
  EXPECT(lseek(fd, 0, SEEK_CUR), 1);
  EXPECT(dup2(fd, 40), 40);
  EXPECT(close(40), 0);
  EXPECT(unlink(name), 0);
  CHECK(fputs("x", fopen("/dev/null", "w")) >= 0);
}

static void handler(void) { puts("exit handler"); }

int main(int argc, char **argv) {
  atexit(handler);
  if (!strcmp(argv[1], "exit"))
    exit(9);
  if (!strcmp(argv[1], "_exit"))
    _exit(5);
  if (!strcmp(argv[1], "abort"))
    abort();
  if (!strcmp(argv[1], "crash"))
    crash();
  assert(argc > 2);

  EXPECT(strcmp(program_invocation_name, argv[0]), 0);
  printf("%d arguments:", argc);
  while (*++argv)
    printf(" [%s]", *argv);
  char line[16];
  printf("\nread %s", fgets(line, sizeof line, stdin));

  files();
  temporary_files();
  fputs("never closed\n", fopen("unflushed", "w"));
  return 7;
}
