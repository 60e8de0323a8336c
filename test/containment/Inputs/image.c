#include "harness.h"

#include "abi/image.h"
#include <elf.h>
#include <sys/stat.h>

static const char *file, *symbol_names, *section_names;
static const Elf64_Ehdr *header;
static const Elf64_Shdr *sections;
static const Elf64_Sym *symbols, *symbols_end;

// A mapping would put the file on the runtime's list of those that it hides.
void read_image(void) {
  struct stat status;
  int fd = open("/proc/self/exe", O_RDONLY);
  REQUIRE(!fstat(fd, &status));
  char *bytes = malloc(status.st_size);
  REQUIRE(read(fd, bytes, status.st_size) == status.st_size && !close(fd));
  file = bytes;
  header = (const Elf64_Ehdr *)file;
  sections = (const Elf64_Shdr *)(file + header->e_shoff);
  section_names = file + sections[header->e_shstrndx].sh_offset;
  for (const Elf64_Shdr *s = sections; s != sections + header->e_shnum; s++)
    if (s->sh_type == SHT_SYMTAB) {
      symbols = (const Elf64_Sym *)(file + s->sh_offset);
      symbols_end = symbols + s->sh_size / sizeof *symbols;
      symbol_names = file + sections[s->sh_link].sh_offset;
    }

  // The tests search the code, and only its label is to keep box out of it.
  const Elf64_Phdr *segments = (const Elf64_Phdr *)(file + header->e_phoff);
  for (const Elf64_Phdr *p = segments; p != segments + header->e_phnum; p++)
    if (LBOX_PF_LABEL(p->p_flags) && (p->p_flags & PF_X))
      REQUIRE(!mprotect((void *)p->p_vaddr, p->p_memsz, PROT_READ | PROT_EXEC));
}

static bool belongs_to(unsigned section, const char *compartment) {
  if (!IS_BOXED || section == SHN_ABS)
    return true;
  char owner[64] = "root";
  sscanf(section_names + sections[section].sh_name, ".lbox.%63[^.]", owner);
  return !strcmp(owner, compartment);
}

static const Elf64_Sym *look_up(const char *compartment, const char *name) {
  for (const Elf64_Sym *s = symbols; s != symbols_end; s++)
    if (s->st_shndx != SHN_UNDEF && !strcmp(symbol_names + s->st_name, name) &&
        belongs_to(s->st_shndx, compartment))
      return s;
  return NULL;
}

struct extent find_symbol(const char *compartment, const char *name) {
  const Elf64_Sym *s = look_up(compartment, name);
  require(s, name, __FILE__, __LINE__);
  return (struct extent){s->st_value, s->st_value + s->st_size};
}

// Calls between siblings that carry pointers have their gate in the root.
struct extent find_gate(const char *caller, const char *owner,
                        const char *name) {
  char gate[256];
  snprintf(gate, sizeof gate, LBOX_GATE_PREFIX "%s.%s.%s", caller, owner, name);
  return find_symbol(look_up("root", gate) ? "root" : owner,
                     IS_BOXED ? gate : name);
}

uintptr_t find_pad(const char *compartment, const char *function) {
  struct extent code = find_symbol(compartment, function);
  uintptr_t pc = next_instruction(code.start);
  while (pc < code.end && !is_landing(instruction_at(pc)))
    pc = next_instruction(pc);
  REQUIRE(pc < code.end);
  return pc;
}

uintptr_t find_slot(const char *compartment) {
  return find_symbol(compartment, "__lbox_slots").start;
}

static const Elf64_Phdr *code_segment(const char *compartment) {
  uintptr_t inside = find_symbol(compartment, "__lbox_syscall").start;
  const Elf64_Phdr *p = (const Elf64_Phdr *)(file + header->e_phoff);
  while (p->p_type != PT_LOAD || inside - p->p_vaddr >= p->p_memsz)
    p++;
  return p;
}

struct extent find_code(const char *compartment) {
  const Elf64_Phdr *p = code_segment(compartment);
  return (struct extent){page_of(p->p_vaddr),
                         page_of(p->p_vaddr + p->p_memsz + PAGE - 1)};
}

unsigned find_label(const char *compartment) {
  return LBOX_PF_LABEL(code_segment(compartment)->p_flags);
}

bool has_threaded_gates(void) {
  return find_symbol("root", "__lbox_threads").start;
}
