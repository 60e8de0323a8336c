/* SPDX-License-Identifier: MIT */
/*
 * expat in a compartment. See docs/profiles/expat.md.
 *
 * The glue defines each of expat's functions in the root, so nothing here is
 * marked. An XML_Parser is a record of the root's that begins with the user
 * data, which is where the macro XML_GetUserData looks.
 */
#ifndef LBOX_EXPAT_H
#define LBOX_EXPAT_H

#include <expat.h>
#include <lbox/profile.h>

#if defined(__LATTICE_BOX__) && defined(XML_UNICODE)
#error "the expat profile needs an expat whose XML_Char is char"
#endif

#endif
