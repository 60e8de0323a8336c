// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The choice between gates for one thread and gates for many.

#ifndef LBOX_LLD_THREADS_H
#define LBOX_LLD_THREADS_H

namespace lld::elf::box {

/// Defines __lbox_threads wherever it is used. chooseGates gives it its value.
void defineThreadsSymbols();

} // namespace lld::elf::box

#endif
