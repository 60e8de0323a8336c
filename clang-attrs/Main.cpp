// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The entry point of clang, which upstream's build generates.

int clang_main(int Argc, char **Argv);

int main(int Argc, char **Argv) { return clang_main(Argc, Argv); }
