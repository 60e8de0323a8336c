// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Who reaches whom, and the labels that say so to the hardware.

#ifndef LBOX_LLD_LABELS_H
#define LBOX_LLD_LABELS_H

#include "lld-lbox/Compartments.h"

namespace lld::elf::box {

/// Reports an error, and returns false, if there are too many compartments.
bool checkCompartmentCount();

bool hasChildren(const Compartment &c);

/// Is \p user the root, or a member of \p owner, or above one?
bool reaches(const Compartment &user, const Compartment &owner);

/// Labels each compartment and region, and defines the symbols that stand for
/// labels.
void assignLabels();

} // namespace lld::elf::box

#endif
