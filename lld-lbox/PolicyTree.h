// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The YAML of a policy file, as a tree of bounded depth.

#ifndef LBOX_LLD_POLICYTREE_H
#define LBOX_LLD_POLICYTREE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace lld::policy {

struct Place {
  llvm::StringRef file;
  unsigned line = 1;

  std::string str() const { return (file + ":" + llvm::Twine(line)).str(); }
  llvm::Error error(const llvm::Twine &message) const {
    return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                   str() + ": " + message);
  }
};

struct Node {
  enum Kind { Empty, Scalar, List, Map } kind = Empty;
  Place place;
  std::string text;
  std::vector<Node> children;
  /// Set in the children of a map. No two have the same key.
  std::string key;
  Place keyPlace;

  const Node *find(llvm::StringRef childKey) const;
};

llvm::Expected<Node> readTree(llvm::MemoryBufferRef file);

} // namespace lld::policy

#endif
