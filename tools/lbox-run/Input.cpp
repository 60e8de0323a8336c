//===- Input.cpp - Standard input, without consuming it -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Input.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace lbox {

Input::Input(const lbox_stream &Stream) {
  struct stat Status = {};
  fstat(STDIN_FILENO, &Status);
  if (Stream.kind == LBOX_STREAM_TERMINAL)
    Source = Terminal;
  else if (S_ISFIFO(Status.st_mode))
    Source = Pipe;
  else if (S_ISSOCK(Status.st_mode))
    Source = Socket;
  else if (S_ISREG(Status.st_mode) && lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0)
    Source = File;
}

/// tee(2) copies from one pipe to another and leaves the first as it was.
ssize_t Input::peekPipe() {
  if (CopyReader.get() < 0) {
    int Ends[2];
    if (pipe2(Ends, O_CLOEXEC))
      return -1;
    CopyReader = Descriptor(Ends[0]);
    CopyWriter = Descriptor(Ends[1]);
  }
  ssize_t Size =
      tee(STDIN_FILENO, CopyWriter.get(), sizeof(Buffer), SPLICE_F_NONBLOCK);
  return Size > 0 ? read(CopyReader.get(), Buffer, Size) : Size;
}

Expected<std::optional<StringRef>> Input::peek() {
  if (!isReadable(STDIN_FILENO))
    return std::nullopt;

  ssize_t Size = 0;
  switch (Source) {
  case File:
    Size = pread(STDIN_FILENO, Buffer, sizeof(Buffer),
                 lseek(STDIN_FILENO, 0, SEEK_CUR));
    break;
  case Pipe:
    Size = peekPipe();
    break;
  case Socket:
    Size = recv(STDIN_FILENO, Buffer, sizeof(Buffer), MSG_PEEK | MSG_DONTWAIT);
    break;
  case Terminal:
    Size = read(STDIN_FILENO, Buffer, LBOX_MAX_TERMINAL_INPUT);
    break;
  case Device:
    Size = read(STDIN_FILENO, Buffer, sizeof(Buffer));
    break;
  }

  if (Size >= 0)
    return StringRef(Buffer, Size);
  if (errno == EAGAIN || errno == EINTR)
    return std::nullopt;
  // nohup opens stdin for writing only, a socket may be unconnected and a
  // terminal hung up. A program that never reads must not fail for that.
  if (errno == EBADF || errno == ENOTCONN || (errno == EIO && isTerminal()))
    return StringRef();
  return cannot("read the standard input");
}

void Input::consume(size_t Size) {
  if (Source == File) {
    lseek(STDIN_FILENO, static_cast<off_t>(Size), SEEK_CUR);
  } else if (Source == Pipe || Source == Socket) {
    // Another reader may have been quicker, so do not wait for the bytes.
    while (Size && isReadable(STDIN_FILENO)) {
      ssize_t Taken =
          read(STDIN_FILENO, Buffer, std::min(Size, sizeof(Buffer)));
      if (Taken <= 0)
        break;
      Size -= Taken;
    }
  }
}

} // namespace lbox
