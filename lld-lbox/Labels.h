// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Chooses the labels.

#ifndef LBOX_LLD_LABELS_H
#define LBOX_LLD_LABELS_H

namespace lld::elf::box {

/// Reports a program with more compartments than there are labels for.
bool checkCompartmentCount();

/// Labels each compartment, and defines the symbols that stand for labels.
void assignLabels();

} // namespace lld::elf::box

#endif
