/* SPDX-License-Identifier: MIT */
/* What the profiles of all libraries have in common. See docs/profiles.md. */
#ifndef LBOX_PROFILE_H
#define LBOX_PROFILE_H

#include <lbox.h>

/*
 * An entry of a profile, and what it returns after a fault. Few programs test
 * every result, so a fault ends the program unless it asks for these values.
 */
#ifdef LBOX_RECOVER
#define LBOX_PROFILE_ENTRY(name, ...)                                          \
  LBOX_ENTRY(name) LBOX_ON_FAULT(__VA_ARGS__)
#else
#define LBOX_PROFILE_ENTRY(name, ...) LBOX_ENTRY(name)
#endif

#endif
