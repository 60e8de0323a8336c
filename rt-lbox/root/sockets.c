/* SPDX-License-Identifier: MIT */
/*
 * The kernel must read the root's copy of an address, so these calls are made
 * with the root's label, and their buffers are checked here. Memory that was a
 * compartment's when checked cannot become another's.
 *
 * Control messages carry descriptors and routes, so none goes out or comes in.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/sockets.h"
#include "rt-lbox/root/addresses.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/refusal.h"
#include <limits.h>
#include <netinet/tcp.h>

long __lbox_socket(struct lbox_compartment *c, const long a[6]) {
  return __lbox_protocol_of((int)a[0], (int)a[1], (int)a[2]) < 0
             ? __lbox_refuse_call(c, SYS_socket)
             : __lbox_give_file(c, forward(c, SYS_socket, a), 0);
}

static long fetch_address(struct lbox_compartment *c, uintptr_t from,
                          socklen_t size, struct address *address) {
  *address = (struct address){.storage = {0}, .size = size};
  return size > sizeof address->storage ? -EINVAL
                                        : __lbox_fetch(c, address, from, size);
}

static long fetch_peer(struct lbox_compartment *c, long number, long fd,
                       uintptr_t from, socklen_t size,
                       struct address *address) {
  long error = fetch_address(c, from, size, address);
  /* To connect there is to disconnect. */
  if (error || (number == SYS_connect && address->family == AF_UNSPEC))
    return error;
  return __lbox_judge_address(c, number, fd, false, address);
}

long __lbox_bind(struct lbox_compartment *c, const long a[6]) {
  struct address address;
  long error = fetch_address(c, a[1], a[2], &address);
  if (error)
    return error;
  bool listens = !__lbox_is_clients_own(c, a[0], &address);
  if (listens &&
      (error = __lbox_judge_address(c, SYS_bind, a[0], true, &address)))
    return error;
  error = FORWARD_AS_ROOT(c, SYS_bind, a[0], (long)&address, address.size);
  if (!error && listens)
    __lbox_add_file_right(a[0], FILE_MAY_LISTEN);
  return error;
}

/* The kernel would bind a socket that is not, to some port of every address. */
long __lbox_listen(struct lbox_compartment *c, const long a[6]) {
  struct address anywhere = {.size = sizeof anywhere.storage};
  long error = 0;
  if (!__lbox_has_file_right(c, a[0], FILE_MAY_LISTEN) &&
      !(error =
            KERNEL(getsockname, a[0], (long)&anywhere, (long)&anywhere.size))) {
    anywhere = (struct address){.storage = {.ss_family = anywhere.family}};
    error = __lbox_judge_address(c, SYS_listen, a[0], true, &anywhere);
  }
  return error ? error : forward(c, SYS_listen, a);
}

long __lbox_connect(struct lbox_compartment *c, const long a[6]) {
  struct address peer;
  long error = fetch_peer(c, SYS_connect, a[0], a[1], a[2], &peer);
  return error ? error
               : FORWARD_AS_ROOT(c, SYS_connect, a[0], (long)&peer, peer.size);
}

long __lbox_sendto(struct lbox_compartment *c, const long a[6]) {
  if (!a[4])
    return forward(c, SYS_sendto, a);
  struct address peer;
  long error = fetch_peer(c, SYS_sendto, a[0], a[4], a[5], &peer);
  if (error)
    return error;
  return can_access(c, a[1], a[2], PROT_READ)
             ? FORWARD_AS_ROOT(c, SYS_sendto, a[0], a[1], a[2], a[3],
                               (long)&peer, peer.size)
             : -EFAULT;
}

struct message {
  struct msghdr asked, copy;
  struct iovec parts[IOV_MAX];
  struct address peer;
};

/* The copy has the buffers, and no address or control message. */
static long fetch_message(struct lbox_compartment *c, uintptr_t from,
                          int protection, struct message *m) {
  long error = __lbox_fetch(c, &m->asked, from, sizeof m->asked);
  if (error)
    return error;
  unsigned count = m->asked.msg_iovlen;
  if (count > IOV_MAX)
    return -EMSGSIZE;
  error = __lbox_fetch(c, m->parts, (uintptr_t)m->asked.msg_iov,
                       count * sizeof *m->parts);
  for (unsigned i = 0; !error && i != count; i++)
    if (!can_access(c, (uintptr_t)m->parts[i].iov_base, m->parts[i].iov_len,
                    protection))
      error = -EFAULT;
  m->copy = (struct msghdr){.msg_iov = m->parts, .msg_iovlen = (int)count};
  return error;
}

long __lbox_sendmsg(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  struct message m;
  long error = fetch_message(c, a[1], PROT_READ, &m);
  if (error)
    return error;
  if (m.asked.msg_controllen)
    return __lbox_refuse_call(c, SYS_sendmsg);
  if (m.asked.msg_name && m.asked.msg_namelen) {
    if ((error = fetch_peer(c, SYS_sendmsg, a[0], (uintptr_t)m.asked.msg_name,
                            m.asked.msg_namelen, &m.peer)))
      return error;
    m.copy.msg_name = &m.peer;
    m.copy.msg_namelen = m.peer.size;
  }
  return FORWARD_AS_ROOT(c, SYS_sendmsg, a[0], (long)&m.copy, a[2]);
}

long __lbox_recvmsg(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  struct message m;
  long error = fetch_message(c, a[1], PROT_WRITE, &m);
  if (error)
    return error;
  m.peer = (struct address){.storage = {0}};
  m.copy.msg_name = &m.peer;
  m.copy.msg_namelen = sizeof m.peer.storage;
  long result = FORWARD_AS_ROOT(c, SYS_recvmsg, a[0], (long)&m.copy, a[2]);
  if (failed(result))
    return result;

  if (m.asked.msg_name) {
    socklen_t room = m.asked.msg_namelen, size = m.copy.msg_namelen;
    error = __lbox_deliver(c, (uintptr_t)m.asked.msg_name, &m.peer,
                           size < room ? size : room);
    m.asked.msg_namelen = size;
  }
  m.asked.msg_controllen = 0;
  m.asked.msg_flags = m.copy.msg_flags;
  return error || __lbox_deliver(c, a[1], &m.asked, sizeof m.asked) ? -EFAULT
                                                                    : result;
}

/* Others could route, filter, join groups or map pages. */
static bool is_plain_option(long level, long name) {
  static const short options[][2] = {
      {SOL_SOCKET, SO_ACCEPTCONN},    {SOL_SOCKET, SO_BROADCAST},
      {SOL_SOCKET, SO_DOMAIN},        {SOL_SOCKET, SO_ERROR},
      {SOL_SOCKET, SO_KEEPALIVE},     {SOL_SOCKET, SO_LINGER},
      {SOL_SOCKET, SO_OOBINLINE},     {SOL_SOCKET, SO_PEERCRED},
      {SOL_SOCKET, SO_PROTOCOL},      {SOL_SOCKET, SO_RCVBUF},
      {SOL_SOCKET, SO_RCVLOWAT},      {SOL_SOCKET, SO_RCVTIMEO},
      {SOL_SOCKET, SO_REUSEADDR},     {SOL_SOCKET, SO_REUSEPORT},
      {SOL_SOCKET, SO_SNDBUF},        {SOL_SOCKET, SO_SNDTIMEO},
      {SOL_SOCKET, SO_TYPE},          {IPPROTO_IP, IP_TOS},
      {IPPROTO_IP, IP_TTL},           {IPPROTO_IPV6, IPV6_V6ONLY},
      {IPPROTO_TCP, TCP_CORK},        {IPPROTO_TCP, TCP_INFO},
      {IPPROTO_TCP, TCP_KEEPCNT},     {IPPROTO_TCP, TCP_KEEPIDLE},
      {IPPROTO_TCP, TCP_KEEPINTVL},   {IPPROTO_TCP, TCP_MAXSEG},
      {IPPROTO_TCP, TCP_NODELAY},     {IPPROTO_TCP, TCP_QUICKACK},
      {IPPROTO_TCP, TCP_USER_TIMEOUT}};
  for (size_t i = 0; i != sizeof options / sizeof *options; i++)
    if (level == options[i][0] && name == options[i][1])
      return true;
  return false;
}

static long use_option(struct lbox_compartment *c, long number,
                       const long a[6]) {
  return is_plain_option(a[1], a[2]) ? forward(c, number, a)
                                     : __lbox_refuse_call(c, number);
}

long __lbox_getsockopt(struct lbox_compartment *c, const long a[6]) {
  return use_option(c, SYS_getsockopt, a);
}

long __lbox_setsockopt(struct lbox_compartment *c, const long a[6]) {
  return use_option(c, SYS_setsockopt, a);
}
