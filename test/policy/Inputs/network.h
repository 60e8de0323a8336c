// Both ends of a connection, for the root or a compartment.
#ifndef LBOX_TEST_POLICY_NETWORK_H
#define LBOX_TEST_POLICY_NETWORK_H

#include "addresses.h"
#include "check.h"

#define GREETING 'g'

static inline int serve(int fd, void *address, socklen_t size) {
  EXPECT(bind(fd, address, size), 0);
  EXPECT(listen(fd, 4), 0);
  return fd;
}

static inline void greet(int fd, void *address, socklen_t size) {
  EXPECT(connect(fd, address, size), 0);
  EXPECT(write(fd, &(char){GREETING}, 1), 1);
  EXPECT(close(fd), 0);
}

// Of the next connection.
static inline int first_byte(int listener) {
  char byte;
  EXPECT(recv(accept(listener, NULL, NULL), &byte, 1, 0), 1);
  return byte;
}

static inline long send_in_parts(int fd, void *address, socklen_t size) {
  struct iovec parts[] = {{"a", 1}, {"b", 1}};
  return sendmsg(fd,
                 &(struct msghdr){.msg_name = address,
                                  .msg_namelen = size,
                                  .msg_iov = parts,
                                  .msg_iovlen = 2},
                 0);
}

#endif
