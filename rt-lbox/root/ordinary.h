/* SPDX-License-Identifier: MIT */
/* An ordinary file is one through which nobody could see this process. */
#ifndef LBOX_RT_ORDINARY_H
#define LBOX_RT_ORDINARY_H

#include <stdbool.h>
#include <sys/stat.h>

/* Also fills in the file's status. */
bool __lbox_is_ordinary(long fd, struct stat *file);
/* Is it in /proc, /sys or the like? */
bool __lbox_is_kernels(long fd);

/* The root has mapped fd, so its file is no longer ordinary. */
void __lbox_note_mapped_file(long fd);

#endif
