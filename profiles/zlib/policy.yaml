# SPDX-License-Identifier: MIT
# zlib needs only memory. The root opens each gzip file and hands it over.
version: 1
compartments:
  zlib: {}
