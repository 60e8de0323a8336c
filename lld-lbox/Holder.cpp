// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Gives a program only as much trusted code as its main compartment uses.

#include "lld-lbox/Holder.h"
#include "InputFiles.h"
#include "lld-lbox/Inputs.h"

using namespace llvm;
using namespace lld;
using namespace lld::elf;
using namespace lld::elf::box;

static Compartment *holder = nullptr;

static bool startsThreads(Compartment &c) {
  return c.defines("__pthread_create");
}

void box::giveMain(Compartment &c) {
  holder = &c;
  c.holdsMain = true;
  c.require("main");
  load(c, readRuntime("lbox-main-guest.o"));
  load(root(), readRuntime("lbox-main-root.o"));
}

bool box::furnishHolder() {
  static bool isFurnished = false;
  if (!holder || !startsThreads(*holder) || std::exchange(isFurnished, true))
    return false;
  load(root(), readRuntime("lbox-main-threads.o"));
  return true;
}

bool box::holderHasHandlers() {
  return holder && holder->defines("__sigaction");
}

bool box::needsWariness() {
  return holderHasHandlers() && startsThreads(root());
}
