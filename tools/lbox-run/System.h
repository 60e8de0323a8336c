//===- System.h - Descriptors and errors ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LBOX_TOOLS_LBOX_RUN_SYSTEM_H
#define LBOX_TOOLS_LBOX_RUN_SYSTEM_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cerrno>
#include <utility>

namespace lbox {

/// The runner's own exit statuses. They are those of env(1) and timeout(1).
enum ExitStatus {
  TimedOut = 124,
  RunnerFailed = 125,
  CannotExecute = 126,
  NotFound = 127,
  SignalBase = 128
};

/// Why the runner gives up, and the status that it then exits with.
struct Failure : llvm::ErrorInfo<Failure> {
  static char ID;
  std::string Message;
  ExitStatus Status;

  Failure(std::string Message, ExitStatus Status)
      : Message(std::move(Message)), Status(Status) {}
  void log(llvm::raw_ostream &OS) const override { OS << Message; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

llvm::Error fail(const llvm::Twine &Message, ExitStatus Status = RunnerFailed);

/// "cannot <What>: <the text of Errno>"
llvm::Error cannot(const llvm::Twine &What, int Errno = errno,
                   ExitStatus Status = RunnerFailed);

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int FD = -1) : FD(FD) {}
  Descriptor(Descriptor &&Other) noexcept : FD(std::exchange(Other.FD, -1)) {}
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(FD, Other.FD);
    return *this;
  }
  ~Descriptor();
  int get() const { return FD; }

private:
  int FD;
};

/// A file with no name, so that nothing is left however the runner ends.
llvm::Expected<Descriptor> createMemoryFile(llvm::StringRef Contents = "");

/// Writes everything, waiting if need be. Returns 0 or an errno; that is EINTR
/// only if graceHasExpired().
int writeAll(int FD, llvm::StringRef Data);

/// Whether a read would return at once.
bool isReadable(int FD);

template <typename T> llvm::StringRef bytesOf(const T &Object) {
  return {reinterpret_cast<const char *>(&Object), sizeof(Object)};
}

} // namespace lbox

#endif
