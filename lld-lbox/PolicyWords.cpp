// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The names of system calls, and what to say about a word that is wrong.

#include "lld-lbox/Policy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace lld;
using namespace lld::policy;

constexpr size_t maxWordLength = 80;

std::string policy::quote(StringRef word) {
  return "'" + yaml::escape(word.take_front(maxWordLength), false) +
         (word.size() > maxWordLength ? "...'" : "'");
}

std::string policy::describeUnknown(StringRef what, StringRef word,
                                    ArrayRef<StringRef> valid) {
  std::string message = ("unknown " + what + " " + quote(word)).str();
  if (valid.empty())
    return message;
  // Without replacements, two letters that changed places are still near. Of
  // equals, one that begins alike is nearer: MB means MiB, and not B.
  std::string typed = word.take_front(maxWordLength).lower();
  auto distance = [&](StringRef other) {
    return std::pair(StringRef(typed).edit_distance(
                         other.lower(), /*AllowReplacements=*/false),
                     typed[0] != toLower(other[0]));
  };
  StringRef nearest = *std::min_element(
      valid.begin(), valid.end(),
      [&](StringRef a, StringRef b) { return distance(a) < distance(b); });
  return message + "; did you mean " + quote(nearest) + "?";
}

ArrayRef<SystemCall> policy::systemCalls() {
  static const SystemCall calls[] = {
#define LBOX_CALL(name, number, kind) {#name, number, LBOX_CALL_##kind},
#include "abi/system-calls.def"
  };
  return calls;
}

/// Functions of libc for which RISC-V has a call of another name.
static const std::pair<StringRef, StringRef> aliases[] = {
    {"access", "faccessat"},
    {"alarm", "setitimer"},
    {"chmod", "fchmodat"},
    {"chown", "fchownat"},
    {"dup2", "dup3"},
    {"epoll_create", "epoll_create1"},
    {"epoll_wait", "epoll_pwait"},
    {"eventfd", "eventfd2"},
    {"fork", "clone"},
    {"link", "linkat"},
    {"lstat", "newfstatat"},
    {"mkdir", "mkdirat"},
    {"open", "openat"},
    {"pipe", "pipe2"},
    {"poll", "ppoll"},
    {"readlink", "readlinkat"},
    {"rename", "renameat2"},
    {"rmdir", "unlinkat"},
    {"select", "pselect6"},
    {"sigaction", "rt_sigaction"},
    {"signal", "rt_sigaction"},
    {"sigreturn", "rt_sigreturn"},
    {"stat", "newfstatat"},
    {"symlink", "symlinkat"},
    {"time", "clock_gettime"},
    {"unlink", "unlinkat"},
    {"vfork", "clone"},
    // musl's getrlimit makes this call, and the other only if it is missing.
    {"getrlimit", "prlimit64"},
};

static StringRef objectionTo(lbox_call_class kind) {
  switch (kind) {
  case LBOX_CALL_DEFAULT:
  case LBOX_CALL_LOCAL:
  case LBOX_CALL_GRANTABLE:
  case LBOX_CALL_FOR_MAIN:
    return "";
  case LBOX_CALL_PROCESSES:
    return "it starts or controls threads and processes, which no policy would "
           "bind";
  case LBOX_CALL_SIGNALS:
    return "signals and their handlers are the root's";
  case LBOX_CALL_MEMORY:
    return "it can reach or rearrange the memory of others";
  case LBOX_CALL_DEFERRED:
    return "the kernel would use memory later, without the compartment's label";
  case LBOX_CALL_SHARED_STATE:
    return "it changes the whole process or the machine";
  case LBOX_CALL_UNCHECKED:
    return "the runtime cannot confine what it acts on";
  }
  llvm_unreachable("a class of system calls is missing");
}

Expected<const SystemCall &> policy::findGrantableCall(StringRef name) {
  SmallVector<StringRef, 0> valid;
  StringRef meant = name;
  for (auto [alias, call] : aliases)
    if (alias == name)
      meant = call;
  for (const SystemCall &call : systemCalls()) {
    valid.push_back(call.name);
    if (call.name != meant)
      continue;
    StringRef objection = objectionTo(call.kind);
    if (objection.empty())
      return call;
    return createStringError(inconvertibleErrorCode(),
                             "the system call " + quote(name) +
                                 " cannot be granted: " + objection +
                                 "; have the root make it in a callback");
  }
  append_range(valid, make_first_range(makeArrayRef(aliases)));
  return createStringError(inconvertibleErrorCode(),
                           Twine(describeUnknown("system call", name, valid)));
}
