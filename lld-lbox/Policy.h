// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A policy, as docs/policy.md describes it. Reading one needs nothing of lld.

#ifndef LBOX_LLD_POLICY_H
#define LBOX_LLD_POLICY_H

#include "abi/policy.h"
#include "llvm/ADT/Optional.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <map>
#include <set>

namespace lld::policy {

struct SystemCall {
  llvm::StringRef name;
  unsigned number;
  lbox_call_class kind;
};

llvm::ArrayRef<SystemCall> systemCalls();

/// The call that a policy means by \p name, unless it cannot be granted.
llvm::Expected<const SystemCall &> findGrantableCall(llvm::StringRef name);

/// See lbox_socket_row.
struct Socket {
  bool listens = false;
  lbox_protocol protocol = LBOX_TCP;
  std::string path;
  uint64_t addressHigh = 0, addressLow = 0, prefix = 0;
  uint64_t firstPort = 0, lastPort = 0;
};

/// What one compartment is given. A place is "file:line".
struct Grants {
  std::string place;
  /// Each with its place.
  std::map<const SystemCall *, std::string> calls;
  /// Whether each is writable. To name none differs from not saying.
  llvm::Optional<std::map<std::string, bool>> folders;
  llvm::Optional<std::set<uint64_t>> descriptors;
  std::vector<Socket> sockets;
  std::set<std::string> environment;
  llvm::Optional<uint64_t> heapLimit, stackSize, descriptorLimit;
  bool hasReadableCode = false;
  /// Each with its place.
  std::map<std::string, std::string> children;
};

struct Heap {
  std::string place;
  /// Each with its place.
  std::map<std::string, std::string> members;
  uint64_t size = 16 << 20;
};

struct Policy {
  std::map<std::string, Grants> compartments;
  std::map<std::string, Heap> heaps;
  unsigned threadLabelBits = 0;
};

/// Adds the grants of \p file to \p policy. Its limits replace earlier ones.
llvm::Error addFile(Policy &policy, llvm::MemoryBufferRef file);

/// \p word in quotes, cut short and escaped as a message needs it.
std::string quote(llvm::StringRef word);

/// "unknown <what> '<word>'", and the nearest of the \p valid words.
std::string describeUnknown(llvm::StringRef what, llvm::StringRef word,
                            llvm::ArrayRef<llvm::StringRef> valid);

} // namespace lld::policy

#endif
