/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * The values from which the intruder's instructions take their operands: a
 * table with a row for each kind. For C, C++ and assembly.
 */
#ifndef GUARD_POOL_H
#define GUARD_POOL_H

#define POOL_OWN 0          /* an address in the intruder's buffer */
#define POOL_CANARY 1       /* an address in a canary */
#define POOL_EDGE 2         /* an address near the end of any mapping */
#define POOL_SYMBOL 3       /* the address of any function or variable */
#define POOL_GATE 4         /* of any gate, stub or thunk */
#define POOL_ADMITTING 5    /* of a gate that admits the intruder */
#define POOL_PAD 6          /* of any return pad but the intruder's */
#define POOL_SLOT 7         /* of any compartment's slot */
#define POOL_OWN_SLOT 8     /* of one of the intruder's slots */
#define POOL_STATE 9        /* what a slot holds, or could */
#define POOL_STRAND 10      /* a value for gp */
#define POOL_SIZE 11        /* a count, or flags */
#define POOL_SYSTEM_CALL 12 /* a system call's number */
#define POOL_DESCRIPTOR 13  /* a file descriptor */
#define POOL_NOISE 14
#define POOL_KINDS 15

#define POOL_CHOICES 8
#define OWN_BUFFER_SIZE 4096

#endif
