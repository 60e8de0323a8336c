# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The label solver. It is apart from lld, so that its tests can have it too.

set(lattice_sources
  Lattice.cpp
  LatticeBacktrack.cpp
  LatticeBounds.cpp
  LatticeBuild.cpp
  LatticeCheck.cpp
  LatticeConflict.cpp
  LatticePack.cpp
  LatticeProblem.cpp
  LatticeRepair.cpp)
list(TRANSFORM lattice_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/")

lbox_llvm_objects(lbox-lattice SOURCES ${lattice_sources})
