// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The LatticeBox flags of the driver and of cc1.

let Group = f_Group, Flags = [CC1Option, CC1AsOption] in {
def flattice_box : Flag<["-"], "flattice-box">,
  HelpText<"Enable LatticeBox compartments">;
def flattice_box_EQ : Joined<["-"], "flattice-box=">, MetaVarName<"<name>">,
  HelpText<"Enable LatticeBox compartments and put the whole file in <name>">;
def fno_lattice_box : Flag<["-"], "fno-lattice-box">,
  HelpText<"Disable LatticeBox compartments">;
def flattice_box_part_EQ : Joined<["-"], "flattice-box-part=">,
  MetaVarName<"<name>">,
  HelpText<"Emit only the part of the file that is in compartment <name>">;
}
