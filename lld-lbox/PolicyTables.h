// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The policy of the program being linked. See abi/policy.h.

#ifndef LBOX_LLD_POLICYTABLES_H
#define LBOX_LLD_POLICYTABLES_H

#include "lld-lbox/Compartments.h"
#include "lld-lbox/Policy.h"

namespace lld::elf::box {

const policy::Policy &getPolicy();

/// With --lbox-learn, gives \p c its part of the code that watches a run.
void loadLearningRuntime(Compartment &c);

/// Reports what the policy says of compartments that does not fit the program.
void checkPolicy();

/// Adds the tables to the root's pending module.
void generatePolicyTables();

} // namespace lld::elf::box

#endif
