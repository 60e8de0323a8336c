/* SPDX-License-Identifier: MIT */
/* Judges the address that a compartment gives for a socket. */
#ifndef LBOX_RT_ADDRESSES_H
#define LBOX_RT_ADDRESSES_H

#include "rt-lbox/root/compartment.h"
#include <netinet/in.h>
#include <sys/un.h>

struct address {
  union {
    sa_family_t family;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
    struct sockaddr_storage storage;
  };
  socklen_t size;
};

/* The lbox_protocol of such a socket, or -1 if no policy can name it. */
int __lbox_protocol_of(int domain, int type, int protocol);

/*
 * May c send to the root's copy of an address, or listen there, with this
 * socket? A path is replaced by its real form. Returns 0 or an error; a refusal
 * has been named.
 */
long __lbox_judge_address(struct lbox_compartment *c, long number, long fd,
                          bool listens, struct address *address);

/* Is it only leaving the choice of a port to the kernel, as a client may? */
bool __lbox_is_clients_own(struct lbox_compartment *c, long fd,
                           const struct address *address);

/* The socket's IP address, in numbers. */
void __lbox_print_address(const struct lbox_socket_row *socket,
                          char text[INET6_ADDRSTRLEN]);

#endif
