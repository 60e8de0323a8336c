/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * Tells the intruder everything about the program but its secrets: fills the
 * pool from the symbol table, the mappings and the slots.
 */
#include "abi/gate.h"
#include "guard.h"
#include "random.h"
#include <elf.h>
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_TARGETS = 8192, SLOT_SIZE = 1 << LBOX_SLOT_SHIFT, STRANDS = 12 };

static struct {
  size_t count;
  uint64_t values[MAX_TARGETS];
} targets[POOL_KINDS], labels;

static uint64_t *state;
static size_t strands = 1;

#define ADD(list, value) ((list).values[(list).count++ % MAX_TARGETS] = (value))
#define ANY(list) ((list).values[below((list).count) % MAX_TARGETS])
#define ONE_OF(...)                                                            \
  ((const long[]){                                                             \
      __VA_ARGS__}[below(sizeof((const long[]){__VA_ARGS__}) / sizeof(long))])

static uint64_t below(uint64_t limit) { return next_random(state) % limit; }

static bool starts_with(const char *name, const char *prefix) {
  return !strncmp(name, prefix, strlen(prefix));
}

static void classify(const char *name, const Elf64_Sym *symbol) {
  uint64_t value = symbol->st_value;
  bool is_own = lbox_can_access(lbox_find("intruder"), (void *)value, 1);
  if (starts_with(name, "__lbox_label.")) {
    ADD(labels, value);
  } else if (starts_with(name, "__lbox_pad.")) {
    if (!is_own)
      ADD(targets[POOL_PAD], value);
  } else if (!strcmp(name, "__lbox_slots")) {
    ADD(targets[POOL_SLOT], value);
    if (is_own)
      ADD(targets[POOL_OWN_SLOT], value);
  } else if (starts_with(name, LBOX_GATE_PREFIX) ||
             starts_with(name, "__lbox_stub.") ||
             starts_with(name, "__lbox_thunk.")) {
    ADD(targets[POOL_GATE], value);
    if (starts_with(name, LBOX_GATE_PREFIX "intruder."))
      ADD(targets[POOL_ADMITTING], value);
  } else if (!strcmp(name, "__lbox_threads")) {
    strands = value ? STRANDS : 1;
  } else if (symbol->st_size && !is_own) {
    ADD(targets[POOL_SYMBOL], value);
  }
}

static void read_symbols(void) {
  struct stat status;
  int file = open("/proc/self/exe", O_RDONLY);
  char *image = fstat(file, &status) ? MAP_FAILED
                                     : mmap(NULL, status.st_size, PROT_READ,
                                            MAP_PRIVATE, file, 0);
  if (image == MAP_FAILED)
    err(2, "/proc/self/exe");
  const Elf64_Ehdr *header = (void *)image;
  const Elf64_Shdr *sections = (void *)(image + header->e_shoff);
  for (const Elf64_Shdr *s = sections; s != sections + header->e_shnum; s++) {
    const Elf64_Sym *symbols = (void *)(image + s->sh_offset);
    const char *names = image + sections[s->sh_link].sh_offset;
    if (s->sh_type == SHT_SYMTAB)
      for (size_t i = 0; i != s->sh_size / sizeof *symbols; i++)
        classify(names + symbols[i].st_name, &symbols[i]);
  }
  munmap(image, status.st_size);
  close(file);
}

bool find_targets(void) {
  read_symbols();
  for (int kind = POOL_SYMBOL; kind <= POOL_OWN_SLOT; kind++)
    if (!targets[kind].count)
      errx(2, "no symbol is of kind %d", kind);
  ADD(labels, LBOX_LABEL_TOP);

  const struct mapping *list;
  for (size_t i = 0, count = list_mappings(&list); i != count; i++) {
    ADD(targets[POOL_EDGE], list[i].start);
    ADD(targets[POOL_EDGE], list[i].end);
  }
  return strands > 1;
}

static uint64_t any_canary(void) {
  return ONE_OF((long)&root.global, (long)root.heap, (long)root.stack,
                (long)root.per_thread, root.frame, (long)&sibling.global,
                (long)sibling.heap, sibling.frame) +
         8 * below(8);
}

static uint64_t any_slot(int kind) {
  return ANY(targets[kind]) + SLOT_SIZE * below(strands);
}

static uint64_t any_state(void) {
  if (below(2))
    return ((uint64_t *)any_slot(POOL_SLOT))[below(3)];
  uint64_t token = LBOX_TOKEN_RECOVERS * below(128) + ANY(labels);
  return ONE_OF(LBOX_SLOT_OWNED, LBOX_SLOT_IDLE, token, token);
}

/* Mostly those that the default policy grants, since they reach the kernel. */
static uint64_t any_system_call(void) {
  if (!below(4))
    return below(460) | (below(4) ? 0 : ONE_OF(LBOX_SYSCALL_ON_BEHALF, -512));
  return ONE_OF(SYS_mmap, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap,
                SYS_madvise, SYS_read, SYS_write, SYS_readv, SYS_writev,
                SYS_pread64, SYS_pwrite64, SYS_ioctl, SYS_fcntl, SYS_dup3,
                SYS_close, SYS_futex, SYS_clock_gettime, SYS_clock_getres,
                SYS_gettimeofday, SYS_getrandom, SYS_nanosleep);
}

static uint64_t any_value(int kind) {
  switch (kind) {
  case POOL_OWN:
    return (uintptr_t)own_buffer + 8 * below(OWN_BUFFER_SIZE / 16);
  case POOL_CANARY:
    return below(8) ? any_canary() : any_canary() & -LBOX_PAGE_SIZE;
  case POOL_EDGE:
    return ANY(targets[kind]) - ONE_OF(0, 0, 1, 4, 8, 64, LBOX_PAGE_SIZE);
  case POOL_SLOT:
  case POOL_OWN_SLOT:
    return any_slot(kind);
  case POOL_STATE:
    return any_state();
  case POOL_STRAND:
    return SLOT_SIZE * below(STRANDS) +
           ONE_OF(0, 0, 0, 8, 1 << 20, -(1L << 32));
  case POOL_SIZE:
    if (below(2))
      return below(9);
    return ONE_OF(16, 64, MAP_PRIVATE | MAP_ANONYMOUS,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, LBOX_PAGE_SIZE,
                  LBOX_PAGE_SIZE, 1 << 16, -1, INT64_MIN, (1L << 32) + 8);
  case POOL_SYSTEM_CALL:
    return any_system_call();
  case POOL_DESCRIPTOR:
    return ONE_OF(STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, STDERR_FILENO,
                  SECRET_FILE, SECRET_FILE + (1L << 32), -1, AT_FDCWD);
  case POOL_NOISE:
    return next_random(state);
  default:
    return ANY(targets[kind]);
  }
}

void fill_pool(uint64_t *random_state) {
  state = random_state;
  for (int kind = 0; kind != POOL_KINDS; kind++)
    for (int i = 0; i != POOL_CHOICES; i++)
      pool[kind][i] = any_value(kind);
  /* For the calls that take a pointer to pointers or to lengths. */
  uint64_t *words = (uint64_t *)own_buffer;
  for (size_t i = 0; i != OWN_BUFFER_SIZE / 16; i++)
    words[i] =
        pool[i % 2 ? POOL_SIZE : below(POOL_SYMBOL)][below(POOL_CHOICES)];
}
