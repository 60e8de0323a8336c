// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Collects the policy files of a link, checks them against the program, and
// writes what each compartment may do, its defaults included, for the runtime.

#include "lld-lbox/PolicyTables.h"
#include "Config.h"
#include "InputFiles.h"
#include "lld-lbox/Generated.h"
#include "lld-lbox/Inputs.h"
#include "lld-lbox/Policy.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm-lbox/Names.h"
#include "llvm-lbox/Records.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;
using lbox::RecordWriter;
using policy::Grants;

static policy::Policy programPolicy;
/// The file that a learning program writes. Empty in any other.
static StringRef learnedFile;

void box::addPolicyFile(StringRef path) {
  if (config->relocatable)
    return error("--lbox-policy cannot be used with -r; give it to the link "
                 "of the program");
  // A device could be read for ever.
  sys::fs::file_status status;
  if (!sys::fs::status(path, status) && !sys::fs::is_regular_file(status))
    return error("--lbox-policy: " + path + " is not a regular file");
  if (Optional<MemoryBufferRef> file = readFile(path))
    if (Error problem = policy::addFile(programPolicy, *file))
      error(llvm::toString(std::move(problem)));
}

void box::setLearnedFile(StringRef path) {
  if (config->relocatable)
    error("--lbox-learn cannot be used with -r");
  else if (path.empty())
    error("--lbox-learn: expected the name of the file to write");
  learnedFile = path;
}

void box::loadLearningRuntime(Compartment &c) {
  if (!learnedFile.empty())
    load(c,
         readRuntime(c.isRoot() ? "lbox-learn-root.o" : "lbox-learn-guest.o"));
}

const policy::Policy &box::getPolicy() { return programPolicy; }

static std::string regionOf(const policy::Heap &heap) {
  auto names = make_first_range(heap.members);
  return lbox::regionName({names.begin(), names.end()});
}

void box::checkPolicy() {
  SmallVector<StringRef> names;
  for (Compartment *c : linkedCompartments())
    names.push_back(c->name);
  StringRef noneHint = "; the program has no compartments. Was it compiled "
                       "with -flattice-box?";
  if (names.empty() && !learnedFile.empty())
    error("--lbox-learn has nothing to learn" + noneHint);

  auto checkName = [&](const std::string &name, const std::string &place) {
    if (name == root().name)
      error(place + ": the root may do anything, and has no policy");
    else if (!is_contained(names, name))
      error(place + ": " + policy::describeUnknown("compartment", name, names) +
            (names.empty() ? noneHint : ""));
    return is_contained(names, name);
  };
  for (const auto &[name, heap] : programPolicy.heaps)
    if (all_of(heap.members, [&](const auto &member) {
          return checkName(member.first, member.second);
        }))
      getCompartment(regionOf(heap)).isLinked = true;
  if (names.empty() && programPolicy.threadLabelBits)
    error("a policy asks for thread labels" + noneHint);

  for (const auto &[name, grants] : programPolicy.compartments) {
    if (grants.hasReadableCode && programPolicy.threadLabelBits)
      error(grants.place + ": '" + name +
            "' cannot have readable code in a program with thread labels, "
            "since an isolated thread could not read it");
    for (const auto &[child, place] : grants.children)
      checkName(child, place);
    if (checkName(name, grants.place) && !getCompartment(name).holdsMain)
      for (const auto &[call, place] : grants.calls)
        if (call->kind == LBOX_CALL_FOR_MAIN)
          error(place + ": the system call '" + call->name +
                "' acts on the whole process, so only the compartment that "
                "holds main can be granted it");
  }
}

/// What the policy says, and the defaults where it says nothing.
static Grants grantsOf(const Compartment &c) {
  Grants grants = programPolicy.compartments[c.name];
  // A learning program starts from nothing, to hear of all that is needed.
  if (!learnedFile.empty()) {
    grants.calls.clear();
    grants.folders.emplace();
    grants.descriptors.emplace();
    grants.sockets.clear();
    grants.environment.clear();
  }
  if (!grants.folders && !c.holdsMain)
    grants.folders.emplace();
  if (!grants.descriptors)
    grants.descriptors =
        c.holdsMain ? std::set<uint64_t>{0, 1, 2} : std::set<uint64_t>();
  return grants;
}

static void appendCalls(const RecordWriter &w, const Grants &grants,
                        SmallVectorImpl<Constant *> &words) {
  uint64_t bits[LBOX_CALL_LIMIT / 64] = {};
  for (const policy::SystemCall &call : policy::systemCalls())
    if (call.kind == LBOX_CALL_DEFAULT ||
        (call.kind != LBOX_CALL_LOCAL && grants.calls.count(&call)) ||
        (call.name == "getcwd" && !grants.folders) ||
        (call.name == "socket" && !grants.sockets.empty()))
      bits[call.number / 64] |= uint64_t(1) << call.number % 64;
  for (uint64_t word : bits)
    words.push_back(w.number(word));
}

static void appendPolicy(const RecordWriter &w, const Grants &grants,
                         SmallVectorImpl<Constant *> &words) {
  SmallVector<Constant *> rows;
  auto endList = [&](size_t count) {
    words.append({w.number(count), count ? w.array(rows) : w.number(0)});
    rows.clear();
  };
  appendCalls(w, grants, words);
  words.push_back(w.number(!grants.folders));

  if (grants.folders)
    for (const auto &[path, isWritable] : *grants.folders)
      RecordWriter::append<lbox_folder_row>(rows, w.string(path),
                                            w.number(isWritable));
  endList(grants.folders ? grants.folders->size() : 0);
  for (uint64_t fd : *grants.descriptors)
    rows.push_back(w.number(fd));
  endList(rows.size());
  for (const policy::Socket &s : grants.sockets)
    RecordWriter::append<lbox_socket_row>(
        rows, w.number(s.listens), w.number(s.protocol), w.string(s.path),
        w.number(s.addressHigh), w.number(s.addressLow), w.number(s.prefix),
        w.number(s.firstPort), w.number(s.lastPort));
  endList(grants.sockets.size());
  for (const std::string &name : grants.environment)
    rows.push_back(w.string(name));
  endList(rows.size());

  for (Optional<uint64_t> limit :
       {grants.heapLimit, grants.stackSize, grants.descriptorLimit})
    words.push_back(w.number(limit.value_or(LBOX_UNLIMITED)));
  words.push_back(w.number(grants.hasReadableCode));
}

void box::generatePolicyTables() {
  RecordWriter w(pendingModule(root()));
  SmallVector<Constant *> words;
  for (Compartment *c : linkedCompartments())
    appendPolicy(w, grantsOf(*c), words);
  w.array(words, "__lbox_policies");

  words.clear();
  for (const auto &[name, heap] : programPolicy.heaps)
    RecordWriter::append<lbox_heap_row>(
        words, w.string(name), w.label(regionOf(heap)), w.number(heap.size));
  words.push_back(w.number(0));
  w.array(words, "__lbox_heaps");
  w.array(w.number(programPolicy.threadLabelBits), "__lbox_thread_bits");
  if (!learnedFile.empty())
    w.array(w.string(learnedFile), "__lbox_learned_file");
}
