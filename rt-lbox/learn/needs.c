/* SPDX-License-Identifier: MIT */
/* Notes and allows the calls, descriptors, variables and addresses asked for.
 */
#include "rt-lbox/learn/notes.h"
#include "rt-lbox/root/addresses.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/ordinary.h"
#include "rt-lbox/root/refusal.h"
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

/* The ports that Linux chooses from, which differ from run to run. */
enum { FIRST_CHOSEN_PORT = 32768, LAST_CHOSEN_PORT = 60999 };

static void note(const struct lbox_compartment *c, enum note_kind kind,
                 long number, const char *text) {
  __lbox_add_note(__lbox_lock_notes(c), (struct note){kind, number, text},
                  strlen(text) + 1);
  __lbox_unlock_notes();
}

bool __lbox_learn_call(struct lbox_compartment *c, long number) {
  static const unsigned char classes[LBOX_CALL_LIMIT] = {
#define LBOX_CALL(name, number, class) [number] = LBOX_CALL_##class,
#include "abi/system-calls.def"
  };
  const char *name = __lbox_call_name(number);
  if (!name || (classes[number] != LBOX_CALL_GRANTABLE &&
                (classes[number] != LBOX_CALL_FOR_MAIN || !c->row->holds_main)))
    return false;
  note(c, NOTE_CALL, 0, name);
  allow_call(c, number);
  return true;
}

bool __lbox_learn_variable(struct lbox_compartment *c, uintptr_t name) {
  PROBE_FRAME();
  char text[PATH_MAX];
  if (!__lbox_fetch_string(c, text, name, sizeof text) && text[0] &&
      !strpbrk(text, LBOX_NOT_IN_VARIABLE) && __lbox_is_text(text))
    note(c, NOTE_VARIABLE, 0, text);
  return true;
}

bool __lbox_learn_descriptor(struct lbox_compartment *c, long fd,
                             bool is_placed) {
  struct stat file = {0};
  if (KERNEL(fstat, fd, (long)&file))
    return false;
  bool allows =
      is_placed && (!S_ISREG(file.st_mode) || __lbox_is_ordinary(fd, &file));
  note(c, allows ? NOTE_DESCRIPTOR : NOTE_STRAY_DESCRIPTOR, fd, "");
  return allows;
}

bool __lbox_learn_socket(struct lbox_compartment *c,
                         const struct lbox_socket_row *socket) {
  char host[INET6_ADDRSTRLEN], ports[sizeof "65535-65535"], item[128];
  __lbox_print_address(socket, host);
  int port = (uint16_t)socket->first_port;
  bool is_chosen =
      !socket->listens && port >= FIRST_CHOSEN_PORT && port <= LAST_CHOSEN_PORT;
  if (is_chosen)
    snprintf(ports, sizeof ports, "%d-%d", FIRST_CHOSEN_PORT, LAST_CHOSEN_PORT);
  else
    snprintf(ports, sizeof ports, "%d", port);
  const char *quote = strchr(host, ':') ? "\"" : "";
  snprintf(item, sizeof item, "{%s: %s, address: %s%s%s, port: %s}%s",
           socket->listens ? "listen" : "connect",
           socket->protocol == LBOX_TCP ? "tcp" : "udp", quote, host, quote,
           ports, is_chosen ? "  # the ports that the kernel hands out" : "");
  note(c, NOTE_ADDRESS, 0, item);
  return true;
}
