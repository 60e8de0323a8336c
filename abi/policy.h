/* SPDX-License-Identifier: MIT */
/*
 * What the linker makes of a program's policy files. As in image.h, every field
 * is 64 bits wide.
 */
#ifndef LBOX_ABI_POLICY_H
#define LBOX_ABI_POLICY_H

#include <stdint.h>

#define LBOX_POLICY_VERSION 1
#define LBOX_MAX_POLICY_SIZE (256 << 10)
/* Each would suggest a value, a pattern or a list. */
#define LBOX_NOT_IN_VARIABLE "=*$ "
#define LBOX_CALL_LIMIT 512
#define LBOX_DESCRIPTOR_LIMIT 65536
/* Of each kind, for one compartment. */
#define LBOX_MAX_GRANTS 1024
#define LBOX_MAX_HEAP_NAME 64
#define LBOX_UNLIMITED UINT64_MAX

/* How a compartment comes by a call of system-calls.def. */
enum lbox_call_class {
  /* It has the call, for its own memory, descriptors, folders and sockets. */
  LBOX_CALL_DEFAULT,
  /* Its libc answers, and the root never hears of it. */
  LBOX_CALL_LOCAL,
  LBOX_CALL_GRANTABLE,
  /* The same if it holds main: the call acts on the whole process. */
  LBOX_CALL_FOR_MAIN,

  /* The rest can never be granted. */
  LBOX_CALL_PROCESSES,
  LBOX_CALL_SIGNALS,
  LBOX_CALL_MEMORY,
  LBOX_CALL_DEFERRED,
  LBOX_CALL_SHARED_STATE,
  LBOX_CALL_UNCHECKED,
};

struct lbox_folder_row {
  const char *path;
  uint64_t is_writable;
};

enum lbox_protocol { LBOX_TCP, LBOX_UDP, LBOX_UNIX };

/* An IPv4 address is written as IPv6 maps it: this, in the low word. */
#define LBOX_IPV4_MAPPED (UINT64_C(0xffff) << 32)
#define LBOX_IPV4_PREFIX 96

struct lbox_socket_row {
  uint64_t listens;
  uint64_t protocol;
  /* For LBOX_UNIX. The fields that follow are for the others. */
  const char *path;
  uint64_t address_high, address_low;
  /* The number of leading bits that must match. */
  uint64_t prefix;
  uint64_t first_port, last_port;
};

/* __lbox_policies has one for each row of __lbox_compartments. */
struct lbox_policy {
  /* A bit for each call, the default ones too. */
  uint64_t calls[LBOX_CALL_LIMIT / 64];
  /* It holds main, and no policy gives it folders. */
  uint64_t has_all_folders;
  uint64_t folder_count;
  const struct lbox_folder_row *folders;
  uint64_t descriptor_count;
  const uint64_t *descriptors;
  uint64_t socket_count;
  const struct lbox_socket_row *sockets;
  uint64_t variable_count;
  const char *const *variables;
  /* Each may be LBOX_UNLIMITED, which for the stack means the usual size. */
  uint64_t heap_limit, stack_size, descriptor_limit;
  uint64_t has_readable_code;
};

/* A row of __lbox_heaps. A null name ends them. */
struct lbox_heap_row {
  const char *name;
  uint64_t label;
  /* What each member may allocate: a power of two. */
  uint64_t size;
};

/*
 * __lbox_thread_bits is the number of a label's highest bits that are left to
 * threads. They are clear in every label of the linker's.
 */

#endif
