//===- System.cpp - Descriptors and errors --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "System.h"
#include "Signals.h"

#include "llvm/Support/Errno.h"

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace lbox {

char Failure::ID;

Error fail(const Twine &Message, ExitStatus Status) {
  return make_error<Failure>(Message.str(), Status);
}

Error cannot(const Twine &What, int Errno, ExitStatus Status) {
  return fail("cannot " + What + ": " + sys::StrError(Errno), Status);
}

Descriptor::~Descriptor() {
  if (FD >= 0)
    close(FD);
}

Expected<Descriptor> createMemoryFile(StringRef Contents) {
  Descriptor File(memfd_create("lbox-run", MFD_CLOEXEC));
  if (File.get() < 0)
    return cannot("create a file in memory");
  if (int Errno = writeAll(File.get(), Contents))
    return cannot("fill a file in memory", Errno);
  return File;
}

int writeAll(int FD, StringRef Data) {
  while (!Data.empty()) {
    if (graceHasExpired())
      return EINTR;
    ssize_t Written = write(FD, Data.data(), Data.size());
    if (Written >= 0) {
      Data = Data.drop_front(Written);
    } else if (errno == EAGAIN) {
      pollfd Event = {FD, POLLOUT, 0};
      poll(&Event, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

bool isReadable(int FD) {
  pollfd Event = {FD, POLLIN, 0};
  return sys::RetryAfterSignal(-1, poll, &Event, 1, 0) > 0;
}

} // namespace lbox
