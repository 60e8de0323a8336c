/* SPDX-License-Identifier: MIT */
/* A compartment chooses what is named here, so it is escaped and rationed. */
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/report.h"
#include <stdio.h>
#include <string.h>

#define REFUSED "lbox: compartment '%s' was refused the system call "

enum { MAX_SHOWN = 512 };

#define LBOX_CALL(name, number, class)                                         \
  _Static_assert(SYS_##name == (number), #name);
#include "abi/system-calls.def"

const char *__lbox_call_name(long number) {
  static const char *const names[LBOX_CALL_LIMIT] = {
#define LBOX_CALL(name, number, class) [number] = #name,
#include "abi/system-calls.def"
  };
  return number >= 0 && number < LBOX_CALL_LIMIT ? names[number] : NULL;
}

long __lbox_refuse_call(struct lbox_compartment *c, long number) {
  const char *name = __lbox_call_name(number);
  /* All numbers that name nothing are reported as one. */
  size_t index = name ? number : LBOX_CALL_LIMIT - 1;
  if (__c11_atomic_exchange(&c->reported[index], true, __ATOMIC_RELAXED))
    return -EPERM;
  if (name)
    __lbox_say(REFUSED "%s\n", c->name, name);
  else
    __lbox_say(REFUSED "%ld\n", c->name, number);
  return -EPERM;
}

/* How many subjects were named before this one, or -1 if it is not new. */
static int count_subject(struct lbox_compartment *c, const char *subject) {
  uint64_t hash = 0;
  while (*subject)
    hash = hash * 1000003 + (unsigned char)*subject++;
  __lbox_lock();
  int count = c->subject_count <= MAX_SUBJECTS ? (int)c->subject_count : -1;
  for (int i = 0; i < count; i++)
    if (c->subjects[i] == hash)
      count = -1;
  if (count >= 0)
    c->subjects[c->subject_count++] = hash;
  __lbox_unlock();
  return count;
}

long __lbox_refuse_on(struct lbox_compartment *c, long number,
                      const char *subject, const char *reason) {
  int count = count_subject(c, subject);
  if (count == MAX_SUBJECTS)
    __lbox_say("lbox: compartment '%s' was refused more paths or addresses, "
               "which will not be named\n",
               c->name);
  if (count < 0 || count == MAX_SUBJECTS)
    return -EPERM;

  char shown[MAX_SHOWN + sizeof "\\xff"] = "", *end = shown;
  for (; *subject && end < shown + MAX_SHOWN; subject++) {
    unsigned char byte = *subject;
    bool is_plain = byte >= ' ' && byte < 0x7f && !strchr("\"\\", byte);
    end += sprintf(end, is_plain ? "%c" : "\\x%02x", byte);
  }
  __lbox_say(REFUSED "%s on \"%s\"%s, which %s\n", c->name,
             __lbox_call_name(number), shown, *subject ? "..." : "", reason);
  return -EPERM;
}
