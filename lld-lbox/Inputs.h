// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The input files that are added after the command line has been read.

#ifndef LBOX_LLD_INPUTS_H
#define LBOX_LLD_INPUTS_H

#include "lld-lbox/Compartments.h"

namespace lld::elf::box {

/// Adds an object or bitcode file to \p c, and resolves its symbols.
void load(Compartment &c, MemoryBufferRef mb);

/// An object of the runtime, from the folders of -L.
MemoryBufferRef readRuntime(StringRef name);

/// Gives \p c its copy of the runtime that every compartment has.
void loadGuestRuntime(Compartment &c);

/// An archive member with no manifest is common property: each compartment that
/// needs it gets a copy.
bool isCommonMember(const InputFile *file);
/// Gives \p c a copy of the common member that defines \p symbol, if any does.
bool loadCommonMember(Compartment &c, StringRef symbol, bool allowBitcode);

/// An archive member that was split is linked whole or not at all, as it would
/// be without compartments. Returns true if that took more files.
bool completeSplitMembers();

} // namespace lld::elf::box

#endif
