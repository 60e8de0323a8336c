// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// What a test tells the compromised libpng of liar.c to do.
#include <lbox.h>

// clang-format off
#define LIES(X) \
  X(NONE) X(WIDER) X(TALLER) X(NO_LIMITS) X(MORE_CHANNELS) X(INVENTS_TRNS) \
  X(DENIES_TRNS) X(MORE_ROWS) X(FEWER_ROWS) X(ROOTS_ROW) X(FAR_STATUS) \
  X(LONG_TRANSFORM) X(READS_ON) X(CALLS_UNASKED) X(FAR_ROW) X(REPEATED_ROW) \
  X(ROOTS_PROGRESS) X(EARLY_END) X(LONG_PAUSE) X(BIG_PALETTE) \
  X(GROWING_PALETTE) X(MANY_ALPHAS) X(ROOTS_TEXT) X(LONG_TEXT) \
  X(FEWER_TEXTS) X(SHORT_PROFILE) X(WIDER_IMAGE) X(GROWING_IMAGE) \
  X(BIG_COLORMAP) X(FAR_INDEX) X(SPIES)
// clang-format on
#define ENUMERATE(name) name,
enum lie { LIES(ENUMERATE) };

#define SECRET "hunter2"

LBOX_COMPARTMENT("png") extern enum lie lie;
// An address in the root, and whether the library has come across SECRET.
LBOX_COMPARTMENT("png") extern char *target;
LBOX_COMPARTMENT("png") extern bool saw_secret;
