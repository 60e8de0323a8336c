/* SPDX-License-Identifier: MIT */
/*
 * The runtime asks here before it refuses what a policy could grant. Only
 * --lbox-learn links the code that answers, so in any other program these
 * addresses are null.
 */
#ifndef LBOX_RT_LEARN_H
#define LBOX_RT_LEARN_H

#include "rt-lbox/root/compartment.h"

#define LBOX_WEAK __attribute__((__weak__))

LBOX_WEAK void __lbox_begin_learning(void);
/* The process is about to end. */
LBOX_WEAK void __lbox_end_learning(void);

/* Each notes a need, and returns whether to allow it. */
LBOX_WEAK bool __lbox_learn_call(struct lbox_compartment *c, long number);
LBOX_WEAK bool __lbox_learn_variable(struct lbox_compartment *c,
                                     uintptr_t name);
LBOX_WEAK bool __lbox_learn_descriptor(struct lbox_compartment *c, long fd,
                                       bool is_placed);
/* The need is one of the rights of folders.h. */
LBOX_WEAK bool __lbox_learn_path(struct lbox_compartment *c, const char *path,
                                 unsigned need);
LBOX_WEAK bool __lbox_learn_socket(struct lbox_compartment *c,
                                   const struct lbox_socket_row *socket);

#define IS_LEARNING (__lbox_begin_learning != NULL)
#define LEARNS(what, ...) (IS_LEARNING && __lbox_learn_##what(__VA_ARGS__))

static inline void end_learning(void) {
  if (IS_LEARNING)
    __lbox_end_learning();
}

#endif
