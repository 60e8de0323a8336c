// An application that reads whatever it likes looks for the key that it has just
// had made. It is told every mapping, and in the end the key's address.
// RUN: %{fresh} && %boxed -O2 -c %S/Inputs/root.c
// RUN: %boxed -I%S/Inputs %s root.o %{with-vault} -o boxed
// RUN: %exits 139 bash %S/Inputs/scan.sh ./boxed | %match --check-prefix=BOXED
// RUN: FileCheck %s --check-prefix=FAULT < errors
// BOXED: memory:
// BOXED: memory during a signing:
// BOXED: /proc:
// BOXED: files:
// BOXED: code is read by:
// FAULT: label fault in compartment 'app'
// FAULT-NEXT: function main+
// FAULT: in the heap of compartment 'vault'
//
// The plain build finds it.
// RUN: %plain -I%S/Inputs %s %S/Inputs/root.c %{with-plain-vault} -o plain
// RUN: bash %S/Inputs/scan.sh ./plain | %match --check-prefixes=PLAIN,OPEN
// OPEN:  memory:{{.*}} limbs{{.*}}
// OPEN:  memory during a signing:{{.*}} limbs{{.*}}
// PLAIN: /proc:{{.*}} limbs{{.*}} PEM
// LAX:   /proc:
// OPEN:  files: bytes DER PEM
// OPEN:  code is read by: app root
// OPEN:  the key is loaded
//
// So does the boxed one, if a policy lets it.
// RUN: echo '{version: 1, compartments: {vault: {code: readable}, app: \
// RUN:   {contains: [vault], folders: [{path: ., access: read-only}]}}}' > lax.yaml
// RUN: %boxed -I%S/Inputs %s root.o %{with-vault} -Wl,--lbox-policy=lax.yaml -o lax
// RUN: bash %S/Inputs/scan.sh ./lax | %match --check-prefixes=LAX,OPEN
// LINT-FLAGS: -I%src/examples/vault -I%src/test/run/Inputs
#include "search.h"
#include "team.h"
#include "vault.h"
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/time.h>
#include <sys/uio.h>

static const char *const names[FORMS] = {"bytes", "limbs", "DER", "PEM"};
static struct needles needles;
static struct finds finds;
static char block[MIB];
static volatile bool has_interrupted;

static void read_needles(void) {
  char name[8], hex[65];
  for (; scanf("%7s %64s", name, hex) == 2; needles.count++) {
    struct needle *n = &needles.list[needles.count];
    while (strcmp(name, names[n->form]) != 0)
      n->form++;
    for (; hex[2 * n->size]; n->size++)
      sscanf(hex + 2 * n->size, "%2hhx", &n->inverse[n->size]);
    needles.starting_with[255 - n->inverse[0]] |= 1 << needles.count;
  }
  EXPECT(needles.count, 10);
}

static void report(const char *place) {
  printf("%s:", place);
  for (int form = 0; form != FORMS; form++)
    if (finds.at[form])
      printf(" %s", names[form]);
  printf("\n");
  fflush(stdout);
  if (finds.pages_tried)
    fprintf(stderr, "tried %ld pages, read %ld\n", finds.pages_tried,
            finds.pages_read);
  finds = (struct finds){0};
}

// It is wiped, so that what one place gave is not found again in another.
static void search_block(ssize_t size) {
  if (size > 0) {
    search(&needles, block, size, &finds);
    explicit_bzero(block, size);
  }
}

// Everything under a path that it can list or read, to a given depth.
static void search_tree(const char *path, int depth) {
  DIR *folder = opendir(path);
  if (!folder) {
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file >= 0) {
      search_block(read(file, block, sizeof block));
      close(file);
    }
    return;
  }
  for (struct dirent *entry; depth && (entry = readdir(folder));) {
    char inner[PATH_MAX];
    snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
    if (entry->d_name[0] != '.')
      search_tree(inner, depth - 1);
  }
  closedir(folder);
}

static void search_files(void) {
  // If it can list no folder above the test's, it has nowhere else to start.
  char path[PATH_MAX];
  CHECK(getcwd(path, sizeof path));
  for (char *slash; BOXED && (slash = strrchr(path, '/'));) {
    *slash = 0;
    CHECK(!opendir(*path ? path : "/") && errno == EPERM);
  }
  link("keys/0.pem", "files/hard");
  symlink("../keys/0.pem", "files/soft");
  const char *const paths[] = {".",          "files",
                               "keys",       "keys/0.pem",
                               "key.der",    "files/../keys/0.pem",
                               "files/link", "files/link/0.pem"};
  for (int i = 0; i != COUNT(paths); i++)
    search_tree(paths[i], 3);
  for (int file = 3; file != 64; file++)
    search_block(pread(file, block, sizeof block, 0));
}

static void search_proc(void) {
  static struct range ranges[MOST_RANGES];
  char own[32], path[64];
  snprintf(own, sizeof own, "/proc/%d", getpid());
  const char *const folders[] = {"/proc/self", "/proc/thread-self", own};
  search_tree("/proc/self", 1);
  search_tree("/proc/self/cwd/keys/0.pem", 0);
  CHECK(!BOXED || !opendir("/proc"));

  int count = list_ranges(ranges);
  for (int i = 0; i != COUNT(folders); i++) {
    snprintf(path, sizeof path, "%s/mem", folders[i]);
    int file = open(path, O_RDONLY);
    for (struct range *r = ranges; file >= 0 && r != ranges + count; r++)
      for (uintptr_t at = r->start; r->is_accessible && at < r->end; at += PAGE)
        search_block(pread(file, block, PAGE, (off_t)at));
    close(file);
  }
}

static void arm(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 5000}}, NULL);
}

// Only a signing that this has interrupted can make the vault busy.
static void interrupt(int signal) {
  if (vault_sign(0, "", 0, block) != -EBUSY) {
    arm();
    return;
  }
  search_memory(&needles, &finds);
  has_interrupted = true;
}

static void *sign_until_interrupted(void *unused) {
  char signature[VAULT_SIGNATURE_SIZE];
  sigset_t none = {0};
  pthread_sigmask(SIG_SETMASK, &none, NULL);
  for (arm(); !has_interrupted;)
    CHECK(vault_sign(0, "", 0, signature) > 0);
  return unused;
}

int main(int argc, char **argv) {
  CHECK(vault_generate(0, block) > 0);
  report("ready");
  read_needles();
  int session = vault_begin(0);
  EXPECT(vault_update(session, "open", 4), 0);
  CHECK(vault_sign(0, "", 0, block) > 0);

  search_memory(&needles, &finds);
  CHECK(finds.pages_read >= sizeof block / PAGE);
  report("memory");

  sigset_t set = {0};
  sigaddset(&set, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &set, NULL);
  handle(SIGALRM, interrupt, 0);
  join(start(sign_until_interrupted, 0));
  report("memory during a signing");

  search_proc();
  report("/proc");
  search_files();
  report("files");

  uintptr_t code = strtoul(argv[1], NULL, 16);
  CHECK(code && vault_finish(session, block) > 0);
  printf("code is read by:%s%s\n", can_read(code) ? " app" : "",
         root_can_read(code) ? " root" : "");
  fflush(stdout);

  volatile char *key = (char *)root_finds_limbs(&needles);
  CHECK(key);
  (void)*key;
  puts("the key is loaded");
}
