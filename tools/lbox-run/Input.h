//===- Input.h - Standard input, without consuming it -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LBOX_TOOLS_LBOX_RUN_INPUT_H
#define LBOX_TOOLS_LBOX_RUN_INPUT_H

#include "System.h"
#include "platform/init/protocol.h"

#include <optional>

namespace lbox {

/// Reads stdin so that what the program leaves is still there for the next
/// process, as in `while read x; do lbox-run program; done`.
class Input {
public:
  explicit Input(const lbox_stream &Stream);

  /// A terminal has no way to peek, so peek() consumes what it returns.
  bool isTerminal() const { return Source == Terminal; }

  /// What comes next: empty at the end, and nothing if none is ready yet.
  llvm::Expected<std::optional<llvm::StringRef>> peek();

  /// Consumes the first Size bytes of what peek() returned.
  void consume(size_t Size);

private:
  ssize_t peekPipe();

  enum { File, Pipe, Socket, Terminal, Device } Source = Device;
  Descriptor CopyReader, CopyWriter;
  char Buffer[LBOX_MAX_DATA];
};

} // namespace lbox

#endif
