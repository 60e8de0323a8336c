// What the test tells the compartment to say.
#include <lbox.h>

enum lie {
  HONEST,
  MORE_OUTPUT,
  MORE_INPUT,
  ROOT_OUTPUT,
  TOTALS,
  ROOT_MESSAGE,
  LONG_DICTIONARY,
  LONG_NAME,
  ROOT_NAME,
  OPEN_NAME,
  BACK_GREEDY,
  BACK_FORGED,
  LONG_READ,
  ROOT_READ,
  ROOT_AHEAD,
  LONG_AHEAD,
  LONG_ERROR
};

LBOX_COMPARTMENT("zlib") extern enum lie lie;
LBOX_COMPARTMENT("zlib") extern uintptr_t target;
LBOX_COMPARTMENT("zlib") extern unsigned char loot[99];
