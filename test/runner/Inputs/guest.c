// Small commands for the runner's tests: guest COMMAND [ARGUMENT...]
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

static long must(long result) {
  if (result < 0) {
    perror("guest");
    exit(99);
  }
  return result;
}

static long number(const char *text) { return strtol(text, NULL, 0); }

static void print_list(char **list) {
  while (*list)
    printf("[%s]\n", *list++);
}

// "1" and "2" are those descriptors themselves.
static int output(const char *path) {
  if (!strcmp(path, "1") || !strcmp(path, "2"))
    return (int)number(path);
  return (int)must(open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666));
}

// copy FROM TO...: "0" is stdin.
static void copy(char **args) {
  static char data[100000];
  int from = strcmp(args[0], "0") ? (int)must(open(args[0], O_RDONLY)) : 0;
  int to[2] = {output(args[1]), args[2] ? output(args[2]) : -1};
  for (long size; (size = must(read(from, data, sizeof data)));)
    for (int i = 0; i < 2 && to[i] >= 0; i++)
      if (must(write(to[i], data, size)) != size)
        exit(98);
}

// Copies exactly so many bytes.
static void head(char **args) {
  char data[1000];
  for (long left = number(args[0]), size; left; left -= size) {
    size = must(read(0, data, left < 1000 ? left : 1000));
    if (!size || must(write(1, data, size)) != size)
      exit(98);
  }
}

static void print_arguments(char **args) { print_list(args); }
static void print_environment(char **args) { print_list(environ); }
static void exit_with(char **args) { exit((int)number(args[0])); }
static void raise_signal(char **args) { raise((int)number(args[0])); }

static void print_identity(char **args) {
  char path[4096] = "";
  must(readlink("/proc/self/exe", path, sizeof path - 1));
  printf("%s\n%s\n%s\n%d %d\n", args[-2], path, getcwd(NULL, 0), getuid(),
         getgid());
}

static void print_descriptors(char **args) {
  FILE *report = fdopen(fcntl(output(args[0]), F_DUPFD, 100), "w");
  for (int i = 0; i < 100; i++) {
    char link[32], target[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", i);
    if (readlink(link, target, sizeof target - 1) > 0 &&
        !strstr(target, args[0]))
      fprintf(report, "%d:%s ", i, isatty(i) ? "terminal" : "open");
  }
  fputs("end\n", report);
}

static void print_window(char **args) {
  struct winsize size;
  must(ioctl(1, TIOCGWINSZ, &size));
  printf("window %d by %d\n", size.ws_col, size.ws_row);
}

static void print_machine(char **args) {
  printf("%d harts, %ld MiB\n", get_nprocs(), get_phys_pages() >> 8);
}

static void print_time(char **args) { printf("%ld\n", (long)time(NULL)); }

static void alternate(char **args) {
  for (long i = 1; i <= number(args[0]); i++)
    dprintf(1 + (int)(i % 2), "%ld\n", i);
}

static void yes(char **args) {
  for (;;)
    puts("y");
}

static void clean_up(int signal) {
  must(write(1, "cleaned up\n", 11));
  _exit(7);
}

// spin [catch|ignore]: what to do about SIGINT.
static void spin(char **args) {
  if (args[0])
    signal(SIGINT, strcmp(args[0], "catch") ? SIG_IGN : clean_up);
  must(write(1, "spinning\n", 9));
  for (volatile int i = 0;; i = !i)
    ;
}

// Leaves a child that holds the streams and a modified mapping.
static void orphan(char **args) {
  int file = (int)must(open(args[0], O_RDWR | O_CREAT, 0666));
  must(ftruncate(file, 7));
  memcpy(mmap(NULL, 7, PROT_WRITE, MAP_SHARED, file, 0), "mapped\n", 7);
  if (must(fork()) == 0)
    pause();
}

static void use_unlinked(char **args) {
  struct stat status;
  char text[5] = "";
  int file = (int)must(open("unlinked", O_RDWR | O_CREAT, 0600));
  must(unlink("unlinked"));
  must(write(file, "kept", 4));
  must(fstat(file, &status));
  must(pread(file, text, 4, 0));
  printf("%s %ld\n", text, (long)status.st_size);
}

// Prints what rdinstret says of a loop of two instructions.
static void count(char **args) {
  unsigned long rounds = number(args[0]), before, after;
  __asm__ volatile("rdinstret %0\n"
                   "1: addi %2, %2, -1\n"
                   "bnez %2, 1b\n"
                   "rdinstret %1"
                   : "=&r"(before), "=&r"(after), "+r"(rounds));
  printf("%lu\n", after - before - 1);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(char **args);
  } commands[] = {{"alternate", alternate},
                  {"arguments", print_arguments},
                  {"copy", copy},
                  {"count", count},
                  {"descriptors", print_descriptors},
                  {"environment", print_environment},
                  {"exit", exit_with},
                  {"head", head},
                  {"identity", print_identity},
                  {"machine", print_machine},
                  {"orphan", orphan},
                  {"raise", raise_signal},
                  {"spin", spin},
                  {"time", print_time},
                  {"unlinked", use_unlinked},
                  {"window", print_window},
                  {"yes", yes}};

  for (size_t i = 0; argc > 1 && i < sizeof commands / sizeof *commands; i++) {
    if (!strcmp(argv[1], commands[i].name)) {
      commands[i].run(argv + 2);
      return 0;
    }
  }
  fputs("guest: unknown command\n", stderr);
  return 97;
}
