// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#ifndef LIAR_H
#define LIAR_H

#include <lbox.h>

enum lie {
  NO_LIE,
  GROWING_SIZE,
  HUGE_SIZE,
  NEGATIVE_SIZE,
  WILD_TYPE,
  TEXT_IN_ROOT,
  CELL_IN_ROOT,
  FAR_TAIL,
  EARLY_CLOSE,
  EARLY_DESTROY,
  SECOND_FINAL,
  // From here on, each is a call to the root out of turn.
  FORGED_TICKET,
  OTHER_CONNECTION,
  COLLATION_AS_FUNCTION,
  FUNCTION_AS_AGGREGATE,
  OTHER_AGGREGATE,
  FEW_ARGUMENTS,
  ARGUMENTS_IN_ROOT,
  MISSING_METHOD,
  KEPT_COLLATION,
  HOOK_OF_OTHER_TYPE,
  UNWANTED_EVENT,
  ROW_AFTER_EXEC,
  UNWANTED_TABLE,
  LIE_COUNT
};

LBOX_COMPARTMENT("sqlite") extern enum lie lie;
LBOX_COMPARTMENT("sqlite") extern uintptr_t root_secret;

#endif
