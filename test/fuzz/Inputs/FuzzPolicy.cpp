// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Besides not crashing, the reader must give one line that names a place in the
// file, or grants that the runtime can take. And another way of saving the file
// must change neither.

#include "abi/platform.h"
#include "lld-lbox/Policy.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace lld::policy;

static void require(bool holds, const Twine &what) {
  if (!holds)
    report_fatal_error(what);
}

static void printText(raw_ostream &out, StringRef text) {
  require(!text.empty() && text.size() < 4096 && !text.contains('\0'),
          "a text that C cannot hold");
  out << text << '\n';
}

static void print(raw_ostream &out, const Grants &grants) {
  for (const auto &[call, place] : grants.calls) {
    require(call->kind <= LBOX_CALL_FOR_MAIN, "a call that cannot be granted");
    out << call->name << place;
  }
  if (grants.folders)
    for (const auto &[path, isWritable] : *grants.folders)
      printText(out << isWritable, path);
  if (grants.descriptors)
    for (uint64_t fd : *grants.descriptors) {
      require(fd < LBOX_DESCRIPTOR_LIMIT, "a descriptor past the table");
      out << fd << ' ';
    }
  for (const Socket &s : grants.sockets) {
    require(s.prefix <= 128 && s.firstPort <= s.lastPort &&
                s.lastPort <= UINT16_MAX,
            "a socket out of range");
    for (uint64_t field : {s.addressHigh, s.addressLow, s.prefix, s.firstPort,
                           s.lastPort, uint64_t(s.protocol)})
      out << field << ' ';
    printText(out << s.listens, s.protocol == LBOX_UNIX ? s.path : "-");
  }
  for (const std::string &name : grants.environment)
    printText(out, name);
  out << grants.heapLimit << grants.stackSize << grants.descriptorLimit
      << grants.hasReadableCode;
  for (const auto &[child, place] : grants.children)
    printText(out << place, child);
}

static void print(raw_ostream &out, const Heap &heap) {
  require(isPowerOf2_64(heap.size), "a heap that cannot be halved");
  out << heap.place << heap.size;
  for (const auto &[member, place] : heap.members)
    printText(out << place, member);
}

static std::string outcomeOf(StringRef text) {
  Policy policy;
  std::string outcome;
  if (Error problem = addFile(policy, {text, "file"})) {
    outcome = toString(std::move(problem));
    StringRef rest = outcome;
    size_t line = 0;
    require(rest.consume_front("file:") && !rest.consumeInteger(10, line) &&
                line >= 1 && line <= text.count('\n') + text.count('\r') + 1 &&
                none_of(rest, [](unsigned char c) { return c < ' '; }),
            "a bad message: " + outcome);
    return outcome;
  }
  raw_string_ostream out(outcome);
  for (const auto &[name, grants] : policy.compartments)
    print(out << name << grants.place, grants);
  for (const auto &[name, heap] : policy.heaps)
    print(out << name, heap);
  require(policy.threadLabelBits < LBOX_LABEL_BITS, "no bits for compartments");
  out << policy.threadLabelBits;
  return outcome;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  StringRef text(data, size);
  std::string outcome = outcomeOf(text);
  if (text.contains('\r') || text.startswith("\ufeff") ||
      hasUTF16ByteOrderMark({data, size}) || size > LBOX_MAX_POLICY_SIZE / 4)
    return 0;
  std::string saved = "\ufeff";
  for (char c : text)
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  require(outcomeOf(saved) == outcome, "CRLF and a mark change: " + outcome);
  return 0;
}
