/* SPDX-License-Identifier: MIT */
/*
 * The kernel is asked what kind a socket is, as the root may have made it. IPv4
 * is judged in the form that IPv6 maps it to, since that reaches the same host.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/addresses.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/lookup.h"
#include "rt-lbox/root/refusal.h"
#include <arpa/inet.h>
#include <endian.h>
#include <fcntl.h>
#include <stdio.h>

#define PATH_OFFSET offsetof(struct sockaddr_un, sun_path)

int __lbox_protocol_of(int domain, int type, int protocol) {
  type &= ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (domain == AF_UNIX)
    return LBOX_UNIX;
  if (domain != AF_INET && domain != AF_INET6)
    return -1;
  if (type == SOCK_STREAM && (!protocol || protocol == IPPROTO_TCP))
    return LBOX_TCP;
  if (type == SOCK_DGRAM && (!protocol || protocol == IPPROTO_UDP))
    return LBOX_UDP;
  return -1;
}

static int option_of(long fd, int name) {
  int value = -1;
  socklen_t size = sizeof value;
  KERNEL(getsockopt, fd, SOL_SOCKET, name, (long)&value, (long)&size);
  return value;
}

static int protocol_of_socket(long fd) {
  return __lbox_protocol_of(option_of(fd, SO_DOMAIN), option_of(fd, SO_TYPE),
                            option_of(fd, SO_PROTOCOL));
}

void __lbox_print_address(const struct lbox_socket_row *socket,
                          char text[INET6_ADDRSTRLEN]) {
  uint64_t words[2] = {htobe64(socket->address_high),
                       htobe64(socket->address_low)};
  bool is_v4 = !socket->address_high &&
               socket->address_low >> 32 == LBOX_IPV4_MAPPED >> 32;
  inet_ntop(is_v4 ? AF_INET : AF_INET6,
            (char *)words + (is_v4 ? LBOX_IPV4_PREFIX / 8 : 0), text,
            INET6_ADDRSTRLEN);
}

static bool read_ip(const struct address *address,
                    struct lbox_socket_row *socket) {
  if (address->family == AF_INET) {
    socket->address_low = LBOX_IPV4_MAPPED | ntohl(address->v4.sin_addr.s_addr);
  } else if (address->family == AF_INET6) {
    uint64_t words[2];
    memcpy(words, &address->v6.sin6_addr, sizeof words);
    socket->address_high = be64toh(words[0]);
    socket->address_low = be64toh(words[1]);
  } else {
    return false;
  }
  socket->first_port = socket->last_port = ntohs(address->v4.sin_port);
  return true;
}

static bool covers(const struct lbox_socket_row *grant,
                   const struct lbox_socket_row *wanted) {
  unsigned __int128 difference =
      (unsigned __int128)(grant->address_high ^ wanted->address_high) << 64 |
      (grant->address_low ^ wanted->address_low);
  return grant->listens == wanted->listens &&
         grant->protocol == wanted->protocol &&
         (!grant->prefix || !(difference >> (128 - grant->prefix))) &&
         wanted->first_port >= grant->first_port &&
         wanted->first_port <= grant->last_port;
}

bool __lbox_is_clients_own(struct lbox_compartment *c, long fd,
                           const struct address *address) {
  struct lbox_socket_row wanted = {.listens = true,
                                   .protocol = protocol_of_socket(fd)};
  if (wanted.protocol == LBOX_UNIX || !read_ip(address, &wanted) ||
      wanted.first_port)
    return false;
  bool is_client = false;
  for (size_t i = 0; i != c->policy->socket_count; i++) {
    const struct lbox_socket_row *grant = &c->policy->sockets[i];
    if (covers(grant, &wanted))
      return false;
    is_client |= !grant->listens && grant->protocol == wanted.protocol;
  }
  return is_client;
}

/* No link can be put on the way to a granted path, so the kernel may walk it.
 */
static long judge_local(struct lbox_compartment *c, long number, bool listens,
                        struct address *address) {
  PROBE_FRAME();
  char path[PATH_MAX + 1] = "", cwd[PATH_MAX];
  if (address->family != AF_UNIX || address->size > sizeof address->local)
    return -EINVAL;
  if (address->size <= PATH_OFFSET || !address->local.sun_path[0])
    return __lbox_refuse_call(c, number);
  memcpy(path, address->local.sun_path, address->size - PATH_OFFSET);
  long error = __lbox_judge_path(
      c, &(struct lookup){number, listens ? MAY_LISTEN : MAY_CONNECT,
                          listens ? O_NOFOLLOW : 0, .path = path});
  if (error)
    return error;

  const char *name = path;
  if (strlen(path) >= sizeof address->local.sun_path &&
      !__lbox_name_folder(AT_FDCWD, cwd) && is_within(path, cwd) &&
      path[strlen(cwd)] == '/')
    name += strlen(cwd) + 1;
  address->size = PATH_OFFSET + strlen(name) + 1;
  return memccpy(address->local.sun_path, name, 0,
                 sizeof address->local.sun_path)
             ? 0
             : -ENAMETOOLONG;
}

long __lbox_judge_address(struct lbox_compartment *c, long number, long fd,
                          bool listens, struct address *address) {
  int protocol = protocol_of_socket(fd);
  if (protocol == LBOX_UNIX)
    return judge_local(c, number, listens, address);
  struct lbox_socket_row wanted = {.listens = listens, .protocol = protocol};
  if (protocol < 0 || !read_ip(address, &wanted))
    return __lbox_refuse_call(c, number);
  for (size_t i = 0; i != c->policy->socket_count; i++)
    if (covers(&c->policy->sockets[i], &wanted))
      return 0;
  if (LEARNS(socket, c, &wanted))
    return 0;

  char host[INET6_ADDRSTRLEN], text[sizeof host + sizeof "tcp  port 65535"];
  __lbox_print_address(&wanted, host);
  snprintf(text, sizeof text, "%s %s port %u",
           protocol == LBOX_TCP ? "tcp" : "udp", host,
           (unsigned)wanted.first_port);
  return __lbox_refuse_on(c, number, text, "is not among its sockets");
}
