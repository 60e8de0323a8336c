/* SPDX-License-Identifier: MIT */
/*
 * The program's stdin. The runner must take from its own only what the program
 * reads, since the rest may be meant for another process.
 *
 * From a file, pipe or socket it sends a copy of what comes next, and we say
 * how much of that was read. A terminal cannot be peeked at, so the runner says
 * that input is waiting, and we ask for it once the program blocks in a read.
 */
#include "init.h"

#include <asm/ioctls.h>

static char data[LBOX_MAX_DATA];
static long offered;
static bool waiting;

static long unread_in_stream(void) {
  int count = 0;
  must(sys(ioctl, streams[0].theirs, FIONREAD, &count), "measure stdin");
  return count;
}

/* Ctrl-D passes on an unfinished line, and alone it is an end of file. */
static void type_into_terminal(size_t size) {
  if (!size || data[size - 1] != '\n')
    data[size++] = LBOX_TERMINAL_EOF;
  must(sys(write, streams[0].ours, data, size), "write to the terminal");
}

void input_receive(size_t size) {
  channel_receive(data, size);
  if (job.header->streams[0].kind == LBOX_STREAM_TERMINAL) {
    type_into_terminal(size);
  } else if (!size) {
    stream_close(0);
  } else {
    /* The pipe is empty, and holds a whole message. */
    offered = must(sys(write, streams[0].ours, data, size), "write to stdin");
  }
}

static void report_taken(void) {
  channel_send(LBOX_INPUT_TAKEN, offered - unread_in_stream(), NULL, 0);
  offered = 0;
}

void input_note_read(void) {
  if (offered && !unread_in_stream())
    report_taken();
}

void input_finish(void) {
  if (offered)
    report_taken();
}

void input_note_waiting(void) { waiting = true; }

bool input_awaits_reader(void) { return waiting; }

/*
 * A blocked reader holds the terminal's read lock. Only then does a read of no
 * bytes, on a descriptor that may not block, fail with EAGAIN.
 */
void input_look_for_reader(void) {
  long probe = must(sys(ioctl, streams[0].ours, TIOCGPTPEER,
                        O_RDONLY | O_NOCTTY | O_NONBLOCK),
                    "reopen the terminal");
  if (!unread_in_stream() && sys(read, probe, data, 0) == -EAGAIN) {
    waiting = false;
    channel_send(LBOX_INPUT_WANTED, 0, NULL, 0);
  }
  sys(close, probe);
}
