// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The LatticeBox options of ld.lld.

defm lbox_compartment: EEq<"lbox-compartment",
  "Put an object or archive in a compartment">, MetaVarName<"<name>=<file>">;
