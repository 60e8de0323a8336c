/* SPDX-License-Identifier: MIT */
/*
 * The pipes and pseudo-terminals behind the program's standard streams, and
 * the forwarding of its output.
 */
#include "init.h"

#include <asm/ioctls.h>
#include <asm/termios.h>

struct stream streams[LBOX_STREAMS];

static struct stream open_pipe(int number) {
  int ends[2];
  must(sys(pipe2, ends, O_CLOEXEC), "make a pipe");
  if (number != 0)
    return (struct stream){.ours = ends[0], .theirs = ends[1]};

  must(sys(fcntl, ends[1], F_SETPIPE_SZ, LBOX_MAX_DATA), "size a pipe");
  must(sys(fcntl, ends[1], F_SETOWN, sys(getpid, 0)), "watch a pipe");
  return (struct stream){.ours = ends[1], .theirs = ends[0]};
}

/* The host's terminal echoes, edits and translates. This one must not. */
static struct stream open_terminal(const struct lbox_stream *wanted) {
  const char *what = "make a terminal";
  const int unlocked = 0;
  const struct winsize size = {.ws_row = wanted->rows,
                               .ws_col = wanted->columns};
  /* Line mode is the only one that can deliver an end of file. */
  static const struct termios modes = {.c_cflag = B38400 | CS8 | CREAD,
                                       .c_lflag = ICANON,
                                       .c_cc[VEOF] = LBOX_TERMINAL_EOF};

  long ours = must(sys_open("/dev/ptmx", O_RDWR), what);
  must(sys(ioctl, ours, TIOCSPTLCK, &unlocked), what);
  long theirs =
      must(sys(ioctl, ours, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC), what);
  must(sys(ioctl, theirs, TCSETS, &modes), what);
  must(sys(ioctl, theirs, TIOCSWINSZ, &size), what);
  return (struct stream){.ours = (int)ours, .theirs = (int)theirs};
}

void streams_open(void) {
  for (int i = 0; i < LBOX_STREAMS; i++) {
    const struct lbox_stream *wanted = &job.header->streams[i];
    if (wanted->kind == LBOX_STREAM_CLOSED) {
      streams[i] = (struct stream){.ours = -1, .theirs = -1};
    } else if (wanted->kind == LBOX_STREAM_STDOUT) {
      streams[i] = (struct stream){.ours = -1, .theirs = streams[1].theirs};
    } else {
      streams[i] = wanted->kind == LBOX_STREAM_PIPE ? open_pipe(i)
                                                    : open_terminal(wanted);
      /* With FASYNC, every read from stdin sends us a SIGIO. */
      int flags = i == 0 ? O_NONBLOCK | FASYNC : O_NONBLOCK;
      must(sys(fcntl, streams[i].ours, F_SETFL, flags), "set up a stream");
      /* So that the program can open /dev/stdout and the like. */
      must(sys(fchown, streams[i].theirs, job.header->uid, job.header->gid),
           "hand over a stream");
    }
  }
}

void stream_close(int number) {
  sys(close, streams[number].ours);
  streams[number].ours = -1;
}

/* Returns whether there was any output. */
bool stream_forward(int number) {
  static char data[LBOX_MAX_DATA];
  long size = sys(read, streams[number].ours, data, sizeof data);
  if (size > 0)
    channel_send(LBOX_OUTPUT, number, data, size);
  return size > 0;
}
