/* SPDX-License-Identifier: MIT */
/*
 * Starts the compartments before any constructor of the root runs, and finishes
 * them after its last destructor.
 */
#include "rt-lbox/root/start.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/signals.h"
#include "rt-lbox/root/visit.h"
#include <string.h>
#include <sys/auxv.h>

extern const struct lbox_compartment_row __lbox_compartments[];
extern char **__environ;

struct lbox_compartment __lbox_root = {
    .name = "root", .label = LBOX_LABEL_TOP, .generation = 1};
struct lbox_compartment *__lbox_all;
size_t __lbox_count;
struct lbox_compartment *__lbox_by_label[LBOX_LABEL_MASK + 1];

static int argc;
static char **argv;

/* The kernel left argc, then argv and a null, just below the environment. */
static void find_arguments(void) {
  for (argv = __environ - 1; (long)argv[-1] != argc; argv--)
    argc++;
}

/* Only the compartment that holds main is given the arguments. */
static struct lbox_startup *map_startup(struct lbox_compartment *c) {
  int count = c->row->holds_main ? argc : 0;
  size_t size = sizeof(struct lbox_startup) + (count + 1) * sizeof *argv;
  for (int i = 0; i != count; i++)
    size += strlen(argv[i]) + 1;
  struct lbox_startup *startup =
      (struct lbox_startup *)__lbox_map_guarded(c, PAGE_TRANSFER, size).start;
  if (!startup)
    __lbox_stop("cannot map memory for compartment '%s'", c->name);

  startup->argc = count;
  startup->argv = (char **)(startup + 1);
  char *text = (char *)(startup->argv + count + 1);
  for (int i = 0; i != count; i++) {
    startup->argv[i] = text;
    text = stpcpy(text, argv[i]) + 1;
  }
  return startup;
}

void __lbox_start_libc(struct lbox_compartment *c) {
  struct lbox_startup *startup = map_startup(c);
  if (KERNEL(getrandom, (long)startup->random, sizeof startup->random) !=
      sizeof startup->random)
    __lbox_stop("cannot get random bytes");
  startup->hwcap = getauxval(AT_HWCAP);
  startup->thread_id = __lbox_self->id;
  const Elf64_Phdr *unwind_table = __lbox_find_header(PT_GNU_EH_FRAME);
  if (unwind_table)
    startup->unwind_table = *unwind_table;
  if (c->row->holds_main)
    __lbox_give_standard_streams(c);

  /* A handler that entered now would find no libc. */
  uint64_t mask = set_signal_mask(PROGRAM_SIGNALS);
  __lbox_open_strand(c, LBOX_START, (uintptr_t)startup);
  set_signal_mask(mask);
}

static void read_table(void) {
  size_t count = 0;
  while (__lbox_compartments[count].name)
    count++;
  if (!count)
    return;
  __lbox_share_stderr();
  if (KERNEL(prctl, LBOX_PR_QUERY) != LBOX_LABEL_BITS)
    __lbox_stop(
        "this program has compartments, and this kernel or core does not "
        "enforce them; run it on LatticeBox hardware or with lbox-run");

  __lbox_all = __lbox_map_records(count * sizeof *__lbox_all);
  __lbox_root.index = __lbox_count = count;
  FOR_EACH_COMPARTMENT (c) {
    c->index = c - __lbox_all;
    c->row = &__lbox_compartments[c->index];
    c->name = c->row->name;
    c->label = c->row->label;
    c->generation = 1;
    __lbox_by_label[c->label] = c;
  }
}

/* For a request that has no caller to give a failure to. */
static void require_service(struct lbox_compartment *c,
                            enum lbox_request request) {
  c->row->service(request, 0);
  if (c->is_faulted)
    __lbox_die_of(c);
}

static void start(void) {
  __lbox_by_label[LBOX_LABEL_TOP] = &__lbox_root;
  read_table();
  if (!__lbox_count)
    return;

  find_arguments();
  __lbox_begin_first_thread();
  __lbox_catch_signals();
  __lbox_label_segments();
  __lbox_reserve(&__lbox_root);
  FOR_EACH_COMPARTMENT (c)
    __lbox_reserve(c);
  /* A constructor may call any compartment, so every libc comes first. */
  FOR_EACH_COMPARTMENT (c)
    __lbox_start_libc(c);
  FOR_EACH_COMPARTMENT (c)
    require_service(c, LBOX_CONSTRUCT);
}

static void finish(void) {
  for (size_t i = __lbox_count; i--;)
    if (!__lbox_all[i].has_exited && !__lbox_all[i].is_faulted)
      require_service(&__lbox_all[i], LBOX_FINISH);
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
      require_service(c, LBOX_RUN_MAIN);
      __lbox_blame(c, LBOX_FAULT_EXIT, 0,
                   "it came back from main without calling exit");
      __lbox_die_of(c);
    }
  __lbox_stop("no compartment holds main");
}
