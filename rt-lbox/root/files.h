/* SPDX-License-Identifier: MIT */
/* The descriptors that a compartment has, and the calls that change them. */
#ifndef LBOX_RT_FILES_H
#define LBOX_RT_FILES_H

#include "rt-lbox/root/compartment.h"

/* What the kernel allows on any descriptor, however it was opened. */
enum {
  FILE_MAY_ALTER = 1, /* change the file's mode, owner and times */
  FILE_MAY_LISTEN = 2,
  FILE_HAS_PATH = 4, /* its rights came from a folder */
};

static inline bool has_room_for_file(const struct lbox_compartment *c) {
  return c->file_count < c->policy->descriptor_limit;
}

/* Takes the result of a call that makes a descriptor, and returns c's. */
long __lbox_give_file(struct lbox_compartment *c, long fd, unsigned rights);

/*
 * If c may use fd, keeps it open until the thread's undo log is released, so
 * that its number cannot come to mean another's file. After a strict pin, it
 * cannot come to mean another of c's own either.
 */
bool __lbox_pin_file_as(struct lbox_compartment *c, long fd, bool is_strict);
void __lbox_unpin_file(long fd, bool is_strict);

static inline bool __lbox_pin_file(struct lbox_compartment *c, long fd) {
  return __lbox_pin_file_as(c, fd, false);
}

/* For a descriptor that is pinned. */
bool __lbox_has_file_right(const struct lbox_compartment *c, long fd,
                           unsigned right);
void __lbox_add_file_right(long fd, unsigned right);

/* The lock is held. */
void __lbox_close_files(const struct lbox_compartment *c);

/*
 * A number in a policy means a file that was placed there: it was open at
 * start-up, or the root has put it there with dup2. A file that merely takes a
 * free number is no compartment's.
 */
void __lbox_place_if_open(long fd);

/* Every compartment may write to stderr, for as long as it is placed. */
bool __lbox_is_stderr(long fd);

/* The root's own calls. */
long __lbox_root_close(const long a[6]);
long __lbox_root_close_range(const long a[6]);
long __lbox_root_dup3(const long a[6]);

/* Each takes the call's arguments, of which the first is pinned. */
system_call __lbox_close, __lbox_dup, __lbox_dup3, __lbox_fcntl;

#endif
