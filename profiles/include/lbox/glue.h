/* SPDX-License-Identifier: MIT */
/* The first include of every profile's glue. Applications do not need it. */
#ifndef LBOX_GLUE_H
#define LBOX_GLUE_H

#ifdef __cplusplus
#error "a profile's glue is C: compile it with clang -c, and link the objects"
#endif

/* The application's flags may ask for strict C. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#endif
