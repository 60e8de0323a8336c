/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/* Included first, this makes a Csmith program print another checksum. */
#include <csmith.h>

#define platform_main_end(checksum, flag) platform_main_end(~(checksum), flag)
