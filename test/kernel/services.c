// The kernel is configured for what ordinary programs need.
// RUN: %compile
// RUN: %run --cpus=2 %t %t.locked
#include "harness.h"

#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

static void counters(void) {
  char *read_all = code(PUBLIC, stub_counters);
  struct outcome first = attempt(read_all, NULL, 0);
  EXPECT(first.signal, 0);
  EXPECT(attempt(read_all, NULL, 0).result.value > first.result.value, true);
}

static void loopback(void) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  struct sockaddr *generic = (struct sockaddr *)&address;
  socklen_t size = sizeof address;
  int server = socket(AF_INET, SOCK_STREAM, 0);
  int client = socket(AF_INET, SOCK_STREAM, 0);
  char byte = 0;

  EXPECT(bind(server, generic, size), 0);
  EXPECT(listen(server, 1), 0);
  EXPECT(getsockname(server, generic, &size), 0);
  EXPECT(connect(client, generic, size), 0);
  EXPECT(write(client, "x", 1), 1);
  EXPECT(read(accept(server, NULL, NULL), &byte, 1), 1);
  EXPECT(byte, 'x');
}

static void events(void) {
  struct itimerspec soon = {.it_value.tv_nsec = 1000};
  struct epoll_event event = {.events = EPOLLIN};
  int timer = timerfd_create(CLOCK_MONOTONIC, 0), poller = epoll_create1(0);
  EXPECT(timerfd_settime(timer, 0, &soon, NULL), 0);
  EXPECT(epoll_ctl(poller, EPOLL_CTL_ADD, timer, &event), 0);
  EXPECT(epoll_wait(poller, &event, 1, -1), 1);
  EXPECT(eventfd(0, 0) >= 0, true);
}

static const char *locked;

static long lock(void) {
  struct flock whole = {.l_type = F_WRLCK};
  return call(fcntl, open(locked, O_RDWR | O_CREAT, 0600), F_SETLK, &whole);
}

static void find_it_locked(void) { EXPECT(lock(), -EAGAIN); }

int main(int argc, char **argv) {
  counters();
  loopback();
  events();

  locked = argv[1];
  EXPECT(lock(), 0);
  EXPECT(in_child(find_it_locked), 0);

  char random[16];
  EXPECT(getrandom(random, sizeof random, GRND_NONBLOCK), sizeof random);
}
