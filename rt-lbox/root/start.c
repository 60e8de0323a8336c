/* SPDX-License-Identifier: MIT */
/*
 * Starts the compartments before any constructor of the root runs, and finishes
 * them after its last destructor.
 */
#include "rt-lbox/root/fault.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <string.h>
#include <sys/auxv.h>

extern const struct lbox_compartment_row __lbox_compartments[];
extern char **__environ;

struct lbox_slot __lbox_slot;
struct lbox_compartment __lbox_root = {.name = "root", .label = LBOX_LABEL_TOP};
struct lbox_compartment *__lbox_all;
size_t __lbox_count;
struct lbox_compartment *__lbox_by_label[LBOX_LABEL_MASK + 1];

/* Zeroed memory at the far end of c's transfer area, which stays c's. */
static void *set_aside(struct lbox_compartment *c, size_t size) {
  void *memory = (void *)c->transfer_floor;
  c->transfer_floor += (size + 15) & -16;
  return memory;
}

/* The kernel left argc, then argv and a null, just below the environment. */
static void copy_arguments(struct lbox_compartment *c,
                           struct lbox_startup *startup) {
  char **argv = __environ - 1;
  while ((long)argv[-1] != startup->argc) {
    startup->argc++;
    argv--;
  }
  startup->argv = set_aside(c, (startup->argc + 1) * sizeof *argv);
  for (int i = 0; i != startup->argc; i++) {
    size_t size = strlen(argv[i]) + 1;
    startup->argv[i] = memcpy(set_aside(c, size), argv[i], size);
  }
}

static void start_libc(struct lbox_compartment *c) {
  *c->row->slot =
      (struct lbox_slot){.state = LBOX_SLOT_IDLE, .sp = c->stack.end};
  struct lbox_startup *startup = set_aside(c, sizeof *startup);
  if (KERNEL(getrandom, (long)startup->random, sizeof startup->random) !=
      sizeof startup->random)
    __lbox_stop("cannot get random bytes");
  startup->hwcap = getauxval(AT_HWCAP);
  startup->thread_id = (int)KERNEL(gettid, 0);
  const Elf64_Phdr *unwind_table = __lbox_find_header(PT_GNU_EH_FRAME);
  if (unwind_table)
    startup->unwind_table = *unwind_table;

  if (c->row->holds_main) {
    copy_arguments(c, startup);
    __lbox_give_standard_streams(c);
  } else {
    startup->argv = set_aside(c, sizeof *startup->argv);
  }
  c->row->service(LBOX_START, (uintptr_t)startup);
}

static void read_table(void) {
  size_t count = 0;
  while (__lbox_compartments[count].name)
    count++;
  if (!count)
    return;
  if (KERNEL(prctl, LBOX_PR_QUERY) != LBOX_LABEL_BITS)
    __lbox_stop(
        "this program has compartments, and this kernel or core does not "
        "enforce them; run it on LatticeBox hardware or with lbox-run");

  __lbox_all = __lbox_map_records(count * sizeof *__lbox_all);
  __lbox_count = count;
  const struct lbox_compartment_row *row = __lbox_compartments;
  FOR_EACH_COMPARTMENT (c) {
    c->name = row->name;
    c->label = row->label;
    c->row = row++;
    __lbox_by_label[c->label] = c;
  }
}

static void start(void) {
  __lbox_by_label[LBOX_LABEL_TOP] = &__lbox_root;
  read_table();
  if (!__lbox_count)
    return;

  /* Nothing is linked against gp, and a compartment would see it. */
  __asm__ volatile("li gp, 0");
  __lbox_slot.tp = (uintptr_t)__builtin_thread_pointer();
  __lbox_catch_faults();
  __lbox_label_segments();
  __lbox_reserve(&__lbox_root);
  FOR_EACH_COMPARTMENT (c)
    __lbox_reserve(c);
  /* A constructor may call any compartment, so every libc comes first. */
  FOR_EACH_COMPARTMENT (c)
    start_libc(c);
  FOR_EACH_COMPARTMENT (c)
    c->row->service(LBOX_CONSTRUCT, 0);
}

static void finish(void) {
  for (size_t i = __lbox_count; i--;)
    if (!__lbox_all[i].has_exited)
      __lbox_all[i].row->service(LBOX_FINISH, 0);
}

/* The lowest priority number runs first at the start, and last at the end. */
__attribute__((used, section(".init_array.00000"))) static void (
        *const at_start)(void) = start;
__attribute__((used, section(".fini_array.00000"))) static void (
        *const at_exit)(void) = finish;

/* The linker puts this in the place of a main that is in a compartment. */
int __lbox_main(void) {
  FOR_EACH_COMPARTMENT (c)
    if (c->row->holds_main) {
      c->row->service(LBOX_RUN_MAIN, 0);
      __lbox_violation(c, 0, "it came back from main without calling exit");
    }
  __lbox_stop("no compartment holds main");
}
