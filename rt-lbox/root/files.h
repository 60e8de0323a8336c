/* SPDX-License-Identifier: MIT */
/* The descriptors that a compartment holds, and the calls that change them. */
#ifndef LBOX_RT_FILES_H
#define LBOX_RT_FILES_H

#include "rt-lbox/root/compartment.h"

void __lbox_give_standard_streams(const struct lbox_compartment *c);

/*
 * If c holds fd, keeps it open until the thread's undo log is released, so that
 * its number cannot come to mean another's file.
 */
bool __lbox_pin_file(struct lbox_compartment *c, long fd);
void __lbox_unpin_file(long fd);

/* The lock is held. */
void __lbox_close_files(const struct lbox_compartment *c);

/* Every compartment may write to stderr, for as long as it is stderr. */
void __lbox_share_stderr(void);
bool __lbox_is_stderr(long fd);

/* The root is closing these descriptors, or has put another file in one. */
void __lbox_forget_files(unsigned first, unsigned last);
/* The root has mapped fd, so no compartment may open its file. */
void __lbox_note_mapped_file(long fd);

/* Each takes the call's arguments, of which the descriptors are pinned. */
long __lbox_openat(struct lbox_compartment *c, const long a[6]);
long __lbox_close(struct lbox_compartment *c, const long a[6]);
long __lbox_dup(struct lbox_compartment *c, const long a[6]);
long __lbox_dup3(struct lbox_compartment *c, const long a[6]);
long __lbox_fcntl(struct lbox_compartment *c, const long a[6]);

#endif
