// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Gives the tree of a policy file its meaning. Reading goes on after a problem,
// with whatever values it has, and only the first problem is reported.

#include "abi/platform.h"
#include "lld-lbox/Policy.h"
#include "lld-lbox/PolicyTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include <arpa/inet.h>

using namespace llvm;
using namespace lld;
using namespace lld::policy;

constexpr size_t maxTextLength = 4095;
constexpr uint64_t minStackSize = 64 << 10, maxStackSize = 1 << 30;
constexpr uint64_t minSharedSize = LBOX_PAGE_SIZE, maxSharedSize = 1 << 30;

namespace {

class Reader {
public:
  Error read(const Node &root, Policy &policy);

private:
  void fail(const Place &place, const Twine &message) {
    if (!problem)
      problem = {place, message.str()};
  }
  ArrayRef<Node> children(const Node &n, Node::Kind kind, StringRef expected);
  void checkKeys(const Node &n, ArrayRef<StringRef> keys);
  const Node &require(const Node &map, StringRef key);
  StringRef text(const Node &n, StringRef expected);
  size_t choose(const Node &n, StringRef what, ArrayRef<StringRef> words);
  uint64_t number(const Node &n, StringRef digits, StringRef what,
                  uint64_t max);

  uint64_t size(const Node &n);
  std::string path(const Node &n);
  void readAddress(const Node &n, Socket &socket);
  void readPorts(const Node &n, Socket &socket);

  void readCall(const Node &n, Grants &grants);
  void readFolder(const Node &n, Grants &grants);
  void readDescriptor(const Node &n, Grants &grants);
  void readSocket(const Node &n, Grants &grants);
  void readVariable(const Node &n, Grants &grants);
  void readLimits(const Node &n, Grants &grants);
  void readGrants(const Node &n, Grants &grants);
  void readNames(const Node &n, std::map<std::string, std::string> &names);
  void readHeap(const Node &n, Heap &heap);

  Optional<std::pair<Place, std::string>> problem;
};

} // namespace

ArrayRef<Node> Reader::children(const Node &n, Node::Kind kind,
                                StringRef expected) {
  if (n.kind != kind && n.kind != Node::Empty)
    fail(n.place, "expected " + expected +
                      (n.kind == Node::Scalar ? ", not " + quote(n.text) : ""));
  return problem ? ArrayRef<Node>() : makeArrayRef(n.children);
}

void Reader::checkKeys(const Node &n, ArrayRef<StringRef> keys) {
  for (const Node &child :
       children(n, Node::Map, "a map with the keys " + join(keys, ", ")))
    if (!problem && !is_contained(keys, child.key))
      fail(child.keyPlace, describeUnknown("key", child.key, keys));
}

const Node &Reader::require(const Node &map, StringRef key) {
  const Node *child = map.find(key);
  if (!child)
    fail(map.place, "the key " + quote(key) + " is missing");
  return child ? *child : map;
}

StringRef Reader::text(const Node &n, StringRef expected) {
  if (n.kind != Node::Scalar || n.text.empty())
    fail(n.place, "expected " + expected);
  else if (n.text.size() > maxTextLength || is_contained(n.text, '\0'))
    fail(n.place, expected + " may have " + Twine(maxTextLength) +
                      " bytes at most, and no NUL");
  return n.text;
}

size_t Reader::choose(const Node &n, StringRef what,
                      ArrayRef<StringRef> words) {
  const StringRef *word = find(words, text(n, join(words, " or ")));
  if (word != words.end())
    return word - words.begin();
  fail(n.place, describeUnknown(what, n.text, words));
  return 0;
}

uint64_t Reader::number(const Node &n, StringRef digits, StringRef what,
                        uint64_t max) {
  uint64_t value = 0;
  if (!digits.getAsInteger(10, value) && value <= max)
    return value;
  fail(n.place, what + " is a whole number from 0 to " + Twine(max) + ", not " +
                    quote(digits));
  return 0;
}

uint64_t Reader::size(const Node &n) {
  static const StringRef units[] = {"B", "KiB", "MiB", "GiB"};
  StringRef all = text(n, "a size, such as 64 MiB");
  StringRef digits = all.take_while(isDigit),
            unit = all.drop_front(digits.size()).ltrim();
  if (digits.empty() || !all_of(unit, isAlpha))
    fail(n.place, "expected a whole number and a unit, such as 64 MiB, not " +
                      quote(all));
  const StringRef *known = unit.empty() ? units : find(units, unit);
  if (known == std::end(units)) {
    fail(n.place, describeUnknown("unit", unit, units));
    return 0;
  }
  unsigned shift = 10 * (known - units);
  return number(n, digits, ("a size in " + *known).str(), INT64_MAX >> shift)
         << shift;
}

std::string Reader::path(const Node &n) {
  if (StringRef(n.text).startswith("~"))
    fail(n.place, "'~' is not expanded; write the path in full, or begin it "
                  "with './' if that is its name");
  return text(n, "a path").str();
}

void Reader::readAddress(const Node &n, Socket &socket) {
  StringRef all = text(n, "an address");
  if (all == "any")
    return;
  auto [host, bits] = all.split('/');
  unsigned char bytes[16] = {};
  if (inet_pton(AF_INET, host.str().c_str(), bytes) == 1) {
    socket.addressLow = LBOX_IPV4_MAPPED | support::endian::read32be(bytes);
    socket.prefix = LBOX_IPV4_PREFIX;
  } else if (inet_pton(AF_INET6, host.str().c_str(), bytes) == 1) {
    socket.addressHigh = support::endian::read64be(bytes);
    socket.addressLow = support::endian::read64be(bytes + 8);
  } else {
    fail(n.place, "expected an address in numbers, such as 127.0.0.1, "
                  "10.0.0.0/8 or \"::1\", or 'any', not " +
                      quote(all));
  }
  uint64_t width = 128 - socket.prefix;
  socket.prefix += host == all ? width : number(n, bits, "a prefix", width);
}

void Reader::readPorts(const Node &n, Socket &socket) {
  StringRef all = text(n, "a port, a range such as 8000-8099, or 'any'");
  socket.lastPort = UINT16_MAX;
  if (all == "any")
    return;
  auto [first, last] = all.split('-');
  socket.firstPort = number(n, first.rtrim(), "a port", UINT16_MAX);
  socket.lastPort =
      number(n, first == all ? all : last.ltrim(), "a port", UINT16_MAX);
  if (socket.firstPort > socket.lastPort)
    fail(n.place, "the range " + quote(all) + " runs backwards");
}

void Reader::readCall(const Node &n, Grants &grants) {
  if (auto call = findGrantableCall(text(n, "the name of a system call")))
    grants.calls.try_emplace(&*call, n.place.str());
  else
    fail(n.place, toString(call.takeError()));
}

void Reader::readFolder(const Node &n, Grants &grants) {
  checkKeys(n, {"path", "access"});
  bool &isWritable = (*grants.folders)[path(require(n, "path"))];
  isWritable |=
      choose(require(n, "access"), "access", {"read-only", "read-write"}) != 0;
}

void Reader::readDescriptor(const Node &n, Grants &grants) {
  StringRef word = text(n, "stdin, stdout, stderr or a number");
  grants.descriptors->insert(
      word.empty() || isAlpha(word[0])
          ? choose(n, "descriptor", {"stdin", "stdout", "stderr"})
          : number(n, word, "a descriptor", LBOX_DESCRIPTOR_LIMIT - 1));
}

void Reader::readSocket(const Node &n, Grants &grants) {
  checkKeys(n, {"connect", "listen", "address", "port", "path"});
  Socket &socket = grants.sockets.emplace_back();
  socket.listens = n.find("listen");
  if (socket.listens == bool(n.find("connect")))
    fail(n.place, "a socket has either the key 'connect' or the key 'listen'");
  const Node &role = require(n, socket.listens ? "listen" : "connect");
  socket.protocol =
      lbox_protocol(choose(role, "protocol", {"tcp", "udp", "unix"}));
  bool isUnix = socket.protocol == LBOX_UNIX;
  for (const Node &child : n.children)
    if (&child != &role && (child.key == "path") != isUnix)
      fail(child.keyPlace, "a " + role.text + " socket has " +
                               (isUnix ? "a path" : "an address and a port") +
                               ", and no " + quote(child.key));
  if (isUnix) {
    socket.path = path(require(n, "path"));
  } else {
    readAddress(require(n, "address"), socket);
    readPorts(require(n, "port"), socket);
  }
}

void Reader::readVariable(const Node &n, Grants &grants) {
  StringRef name = text(n, "the name of a variable");
  if (name.find_first_of(LBOX_NOT_IN_VARIABLE) != StringRef::npos)
    fail(n.place, "expected the name of one variable, with no value, pattern "
                  "or space, not " +
                      quote(name));
  grants.environment.insert(name.str());
}

void Reader::readLimits(const Node &n, Grants &grants) {
  checkKeys(n, {"heap", "stack", "descriptors"});
  if (const Node *heap = n.find("heap"))
    grants.heapLimit = heap->text == "unlimited" ? LBOX_UNLIMITED : size(*heap);
  if (const Node *count = n.find("descriptors"))
    grants.descriptorLimit =
        count->text == "unlimited"
            ? LBOX_UNLIMITED
            : number(*count, count->text, "a limit", LBOX_DESCRIPTOR_LIMIT);
  if (const Node *stack = n.find("stack")) {
    grants.stackSize = size(*stack);
    if (*grants.stackSize < minStackSize || *grants.stackSize > maxStackSize)
      fail(stack->place,
           "a stack has from 64 KiB to 1 GiB, not " + quote(stack->text));
  }
}

void Reader::readGrants(const Node &n, Grants &grants) {
  checkKeys(n, {"system-calls", "folders", "descriptors", "sockets",
                "environment", "limits", "contains", "code"});
  if (grants.place.empty())
    grants.place = n.keyPlace.str();
  if (n.find("folders") && !grants.folders)
    grants.folders.emplace();
  if (n.find("descriptors") && !grants.descriptors)
    grants.descriptors.emplace();

  auto readList = [&](StringRef key, auto readItem, auto count) {
    const Node *list = n.find(key);
    if (!list)
      return;
    for (const Node &item :
         children(*list, Node::List, "a list, in brackets or after dashes")) {
      (this->*readItem)(item, grants);
      if (count() > LBOX_MAX_GRANTS)
        fail(item.place, quote(key) + " may have " + Twine(LBOX_MAX_GRANTS) +
                             " items at most for one compartment");
      if (problem)
        return;
    }
  };
  readList("system-calls", &Reader::readCall,
           [&] { return grants.calls.size(); });
  readList("folders", &Reader::readFolder,
           [&] { return grants.folders->size(); });
  readList("descriptors", &Reader::readDescriptor,
           [&] { return grants.descriptors->size(); });
  readList("sockets", &Reader::readSocket,
           [&] { return grants.sockets.size(); });
  readList("environment", &Reader::readVariable,
           [&] { return grants.environment.size(); });
  if (const Node *limits = n.find("limits"))
    readLimits(*limits, grants);
  if (const Node *names = n.find("contains"))
    readNames(*names, grants.children);
  if (const Node *code = n.find("code"))
    grants.hasReadableCode |=
        choose(*code, "access", {"execute-only", "readable"}) != 0;
}

void Reader::readNames(const Node &n,
                       std::map<std::string, std::string> &names) {
  for (const Node &item :
       children(n, Node::List,
                "a list of compartments, in brackets or after dashes"))
    names.try_emplace(text(item, "the name of a compartment").str(),
                      item.place.str());
}

void Reader::readHeap(const Node &n, Heap &heap) {
  checkKeys(n, {"members", "size"});
  if (n.key.empty() || n.key.size() > LBOX_MAX_HEAP_NAME ||
      is_contained(n.key, '\0'))
    fail(n.keyPlace, "the name of a heap has 1 to " +
                         Twine(LBOX_MAX_HEAP_NAME) + " bytes, and no NUL");
  heap.place = n.keyPlace.str();
  readNames(require(n, "members"), heap.members);
  if (heap.members.empty())
    fail(n.keyPlace, "the heap " + quote(n.key) + " has no members");
  if (const Node *given = n.find("size")) {
    heap.size = size(*given);
    if (!isPowerOf2_64(heap.size) || heap.size < minSharedSize ||
        heap.size > maxSharedSize)
      fail(given->place, "the size of a shared heap is a power of two from 4 "
                         "KiB to 1 GiB, not " +
                             quote(given->text));
  }
}

Error Reader::read(const Node &root, Policy &policy) {
  // Another version may have other keys.
  const Node *version = root.find("version");
  if (version && version->text != utostr(LBOX_POLICY_VERSION))
    fail(version->place, "unknown version " + quote(version->text) +
                             "; this linker reads version " +
                             Twine(LBOX_POLICY_VERSION));
  checkKeys(root,
            {"version", "compartments", "shared-heaps", "thread-label-bits"});
  if (!version)
    fail(root.place,
         "a policy begins with 'version: " + Twine(LBOX_POLICY_VERSION) + "'");
  if (const Node *heaps = root.find("shared-heaps"))
    for (const Node &n :
         children(*heaps, Node::Map, "a map from names to heaps"))
      readHeap(n, policy.heaps[n.key]);
  if (const Node *bits = root.find("thread-label-bits")) {
    policy.threadLabelBits =
        number(*bits, bits->text, "the number of bits", LBOX_LABEL_BITS - 1);
    if (policy.threadLabelBits == 1)
      fail(bits->place,
           "one bit keeps no two threads apart; reserve 2 or more");
  }
  // A file that says nothing but its version has probably been cut short.
  if (root.children.size() == 1 || root.find("compartments"))
    for (const Node &n : children(require(root, "compartments"), Node::Map,
                                  "a map from compartments to their grants"))
      readGrants(n, policy.compartments[n.key]);
  return problem ? problem->first.error(problem->second) : Error::success();
}

Error policy::addFile(Policy &policy, MemoryBufferRef file) {
  Expected<Node> root = readTree(file);
  return root ? Reader().read(*root, policy) : root.takeError();
}
