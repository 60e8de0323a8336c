//===- Initramfs.cpp - The guest's first file system ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Initramfs.h"
#include "System.h"
#include "platform/init/protocol.h"

#include "llvm/Support/Alignment.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/stat.h>

using namespace llvm;

namespace lbox {

/// Writes one member in cpio's "newc" format.
static void addMember(raw_ostream &OS, StringRef Name, uint64_t Mode,
                      StringRef Data) {
  // Inode, mode, owner, group, links, time, size, four device numbers, the size
  // of the name and an unused checksum.
  const uint64_t Fields[] = {
      0, Mode, 0, 0, 1, 0, Data.size(), 0, 0, 0, 0, Name.size() + 1, 0};
  auto Pad = [&] { OS.write_zeros(offsetToAlignment(OS.tell(), Align(4))); };

  OS << "070701";
  for (uint64_t Field : Fields)
    OS << format_hex_no_prefix(Field, 8);
  OS << Name << '\0';
  Pad();
  OS << Data;
  Pad();
}

Expected<std::string> packInitramfs(StringRef InitPath, StringRef Job) {
  auto Init = MemoryBuffer::getFile(InitPath);
  if (!Init)
    return cannot("read '" + InitPath + "'", Init.getError().value());

  std::string Archive;
  raw_string_ostream OS(Archive);
  addMember(OS, "init", S_IFREG | S_IRWXU, (*Init)->getBuffer());
  addMember(OS, LBOX_JOB_FILE, S_IFREG | S_IRUSR, Job);
  addMember(OS, "TRAILER!!!", 0, "");
  return Archive;
}

} // namespace lbox
