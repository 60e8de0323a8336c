# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Checks a program's labelled segments, and prints how many labels they use."""

import itertools
import struct
import sys

PAGE, PT_LOAD, TOP, BOTTOM = 4096, 1, 0, 0x3FF

with open(sys.argv[1], "rb") as file:
    image = file.read()
(table,) = struct.unpack_from("<Q", image, 32)
(count,) = struct.unpack_from("<H", image, 56)
headers = struct.iter_unpack("<IIQQQQQQ", image[table : table + 56 * count])
loads = [header for header in headers if header[0] == PT_LOAD]

labels = set()
last_page, last_file_page = -2, -1
for _, flags, offset, address, _, stored, size, _ in loads:
    labels.add(flags >> 20 & BOTTOM)
    if address // PAGE < last_page + 2:
        sys.exit(f"no gap before the segment at {address:#x}")
    last_page = (address + size - 1) // PAGE
    if stored:
        if offset // PAGE <= last_file_page:
            sys.exit(f"the segment at {address:#x} shares a page of the file")
        last_file_page = (offset + stored - 1) // PAGE

labels -= {TOP, BOTTOM}
for one, other in itertools.permutations(labels, 2):
    if one & other == one:
        sys.exit(f"label {one:#x} dominates {other:#x}")
print(f"compartments: {len(labels)}")
