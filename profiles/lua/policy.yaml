# SPDX-License-Identifier: MIT
# Scripts may print. They get no files, input, environment or processes.
version: 1
compartments:
  lua:
    descriptors: [stdout]
