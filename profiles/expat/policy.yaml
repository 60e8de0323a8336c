# SPDX-License-Identifier: MIT
# expat needs only memory and random bytes, which every compartment has.
version: 1
compartments:
  expat: {}
