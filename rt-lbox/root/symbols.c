/* SPDX-License-Identifier: MIT */
/*
 * Maps the program's file when a report first needs a name. The kernel keeps
 * that file from being written while it runs, so it is as the linker left it.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/symbols.h"
#include "abi/gate.h"
#include "rt-lbox/root/kernel.h"
#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* A C++ program has this for its own handler of uncaught exceptions. */
weak char *__cxa_demangle(const char *, char *, size_t *, int *);

static const char *map_program(void) {
  static const char *program;
  if (program)
    return program;
  long fd =
      KERNEL(openat, AT_FDCWD, (long)"/proc/self/exe", O_RDONLY | O_CLOEXEC);
  struct stat file = {0};
  if (failed(fd))
    return NULL;
  long mapped = KERNEL(fstat, fd, (long)&file);
  if (!failed(mapped))
    mapped = KERNEL(mmap, 0, file.st_size, PROT_READ, MAP_PRIVATE, fd);
  KERNEL(close, fd);
  return program = failed(mapped) ? NULL : (const char *)mapped;
}

/* An entry's code may have been inlined into its gate. */
static struct symbol source_name(const char *name, size_t offset) {
  if (!strncmp(name, LBOX_GATE_PREFIX, strlen(LBOX_GATE_PREFIX)))
    for (int dots = 0; dots != 3 && strchr(name, '.'); dots++)
      name = strchr(name, '.') + 1;
  const char *suffix = strstr(name, LBOX_LOCAL_SUFFIX);
  struct symbol symbol = {
      name, (int)(suffix ? (size_t)(suffix - name) : strlen(name)), offset};

  char mangled[512] = "";
  if (__cxa_demangle && !strncmp(name, "_Z", 2) &&
      (size_t)symbol.length < sizeof mangled) {
    const char *demangled =
        __cxa_demangle(memcpy(mangled, name, symbol.length), NULL, NULL, NULL);
    if (demangled)
      return (struct symbol){demangled, (int)strlen(demangled), offset};
  }
  return symbol;
}

struct symbol __lbox_symbolize(uintptr_t address) {
  const char *file = map_program();
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
  for (unsigned i = 0; file && i != header->e_shnum; i++) {
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
    if (sections[i].sh_type != SHT_SYMTAB)
      continue;
    const Elf64_Sym *symbols =
        (const Elf64_Sym *)(file + sections[i].sh_offset);
    const char *names = file + sections[sections[i].sh_link].sh_offset;
    for (size_t n = 0; n != sections[i].sh_size / sizeof *symbols; n++)
      if (address - symbols[n].st_value < symbols[n].st_size &&
          symbols[n].st_shndx != SHN_ABS &&
          ELF64_ST_TYPE(symbols[n].st_info) != STT_TLS)
        return source_name(names + symbols[n].st_name,
                           address - symbols[n].st_value);
  }
  return (struct symbol){0};
}
