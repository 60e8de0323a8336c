# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
version: 1
compartments:
  app:
    # Without a list, the holder of main would have every file.
    folders:
      - {path: files, access: read-write}
  vault:
    folders:
      - {path: keys, access: read-write}
