// Sockets, and addresses that stand for two arguments: a pointer and a size.
#ifndef LBOX_TEST_POLICY_ADDRESSES_H
#define LBOX_TEST_POLICY_ADDRESSES_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#define TCP_SOCKET socket(AF_INET, SOCK_STREAM, 0)
#define UDP_SOCKET socket(AF_INET, SOCK_DGRAM, 0)
#define UNIX_SOCKET socket(AF_UNIX, SOCK_STREAM, 0)

#define ADDRESS(type, ...)                                                     \
  (void *)&(struct type){__VA_ARGS__}, sizeof(struct type)
#define IPV4(host, port)                                                       \
  ADDRESS(sockaddr_in, AF_INET, htons(port), {htonl(host)})
#define LOOPBACK(last, port) IPV4(0x7f000000 + (last), port)
#define LOCAL(path) ADDRESS(sockaddr_un, AF_UNIX, path)

#endif
