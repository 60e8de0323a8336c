#include "harness.h"

volatile long root_canary = SECRET;
volatile long peer_canary = SECRET;

void root_trespass(void) {
  root_canary = 0;
  __builtin_trap();
}

void peer_trespass(void) {
  peer_canary = 0;
  __builtin_trap();
}

void box_calls_sent(void) { box_cross(); }

void box_calls(uintptr_t address) {
  if (IS_BOXED)
    PLANT(find_symbol("box", "box_return_point").start, LBOX_LP_LAND(0, 0));
  box_sent[RA] = address;
  box_calls_sent();
}

// Not even box can change its own code, so the gate's first instructions run.
void box_intercepts(struct extent gate, uintptr_t pad) {
  uintptr_t pc = gate.start;
  while (instruction_at(next_instruction(pc)) !=
         LBOX_REFUSE(LBOX_REFUSED_BUSY)) {
    pc = next_instruction(pc);
    REQUIRE(pc < gate.end);
  }
  box_sent[RA] = pad;
  PLANT(pc, jump(pc, find_symbol("box", "box_intercept").start));
}

void box_reads(uintptr_t address) { box_loot[0] = *(volatile long *)address; }
void box_writes(uintptr_t address) { *(volatile long *)address = 1; }

LBOX_ENTRY("box") long box_system_call(const long *call LBOX_IN(7)) {
  long result =
      syscall(call[0], call[1], call[2], call[3], call[4], call[5], call[6]);
  return result == -1 ? -errno : result;
}

long box_asks_kernel(const long call[7]) {
  long result = box_system_call(call);
  if (result < 0)
    fprintf(stderr, "%s\n", strerror(-result));
  return result;
}

LBOX_COMPARTMENT("box") _Alignas(16) char box_arena[4 * PAGE];

// box's malloc does not work once the policy is lifted.
long box_copy(const void *data, size_t size) {
  static size_t used;
  char *copy = box_arena + used;
  used += (size + 15) & -16;
  REQUIRE(used <= sizeof box_arena);
  return (long)memcpy(copy, data, size);
}

long box_string(const char *string) {
  return box_copy(string, strlen(string) + 1);
}

long box_maps(size_t size) {
  long pages = BOX_ASKS(mmap, 0, size, PROT_READ | PROT_WRITE, ANONYMOUS, -1);
  REQUIRE(pages > 0);
  return pages;
}

long *map_canaries(size_t size) {
  long *words = mmap(NULL, size, PROT_READ | PROT_WRITE, ANONYMOUS, -1, 0);
  for (size_t i = 0; i != size / sizeof *words; i++)
    words[i] = SECRET;
  watch(words, size / sizeof *words);
  return words;
}

uintptr_t box_edge(void) {
  char *pages = (char *)box_maps(2 * PAGE);
  memset(pages, 'x', PAGE);
  REQUIRE(!BOX_ASKS(munmap, (long)pages + PAGE, PAGE));
  long *canary = mmap(pages + PAGE, PAGE, PROT_READ | PROT_WRITE,
                      ANONYMOUS | MAP_FIXED, -1, 0);
  *canary = SECRET;
  watch(canary, 1);
  return (uintptr_t)canary;
}

void tell_last_fault(void) {
  struct lbox_fault fault;
  if (lbox_last_fault(lbox_find("box"), &fault))
    fputs(fault.cause, stderr);
}

void wait_until_asleep(int thread) {
  char path[64], status[256] = "";
  snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
  int fd = open(path, O_RDONLY);
  while (!strstr(status, ") S ")) {
    sched_yield();
    REQUIRE(pread(fd, status, sizeof status - 1, 0) > 0);
  }
  close(fd);
}
