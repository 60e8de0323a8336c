# SPDX-License-Identifier: MIT
# The root reads and writes every file for libpng, so it is granted nothing.
version: 1
compartments:
  png: {}
