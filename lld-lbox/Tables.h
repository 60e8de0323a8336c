// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The tables that tell the runtime about the program. See abi/image.h.

#ifndef LBOX_LLD_TABLES_H
#define LBOX_LLD_TABLES_H

namespace lld::elf::box {

/// Refers to every symbol that the tables would hold as the link now stands.
void requireTableSymbols();

/// Adds the tables to the root's pending module.
void generateTables();

} // namespace lld::elf::box

#endif
