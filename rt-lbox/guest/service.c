/* SPDX-License-Identifier: MIT */
/*
 * The root's way into this compartment. The linker makes __lbox_service an
 * entry. Nothing here is trusted: the root checks what comes back.
 */
#include "rt-lbox/guest/guest.h"
#include <stdlib.h>

const struct lbox_startup *__lbox_startup;

/* What crtbegin.o gives the root. */
weak void *__dso_handle = &__dso_handle;

/* musl's own steps of start-up and exit. */
void __init_libc(char **envp, char *name);
void __libc_start_init(void);
void __funcs_on_exit(void);
void __libc_exit_fini(void);
void __stdio_exit(void);

/* From the linker. All are 0 if there are no thread-local variables. */
weak extern char __lbox_tls_start[], __lbox_tls_end[], __lbox_tls_align[];

/*
 * libc finds its thread-local block, and the unwinder its table, in program
 * headers. The real ones are the root's, so it gets these.
 */
static Elf64_Phdr headers[3];

static void start(const struct lbox_startup *startup) {
  __lbox_startup = startup;
  /* Data, not code, holds the alignment: code would take it for an address. */
  static char *const volatile tls[] = {__lbox_tls_start, __lbox_tls_end,
                                       __lbox_tls_align};
  headers[0] = (Elf64_Phdr){.p_type = PT_LOAD, .p_memsz = UINT32_MAX};
  headers[1] = startup->unwind_table;
  headers[2] = (Elf64_Phdr){.p_type = tls[0] ? PT_TLS : PT_NULL,
                            .p_vaddr = (uintptr_t)tls[0],
                            .p_filesz = tls[1] - tls[0],
                            .p_memsz = tls[1] - tls[0],
                            .p_align = (uintptr_t)tls[2]};

  Elf64_auxv_t *next = startup->auxv;
  *next++ = (Elf64_auxv_t){AT_PHDR, {(uintptr_t)headers}};
  *next++ = (Elf64_auxv_t){AT_PHNUM, {sizeof headers / sizeof *headers}};
  *next++ = (Elf64_auxv_t){AT_PHENT, {sizeof *headers}};
  *next++ = (Elf64_auxv_t){AT_PAGESZ, {LBOX_PAGE_SIZE}};
  *next++ = (Elf64_auxv_t){AT_HWCAP, {startup->hwcap}};
  *next++ = (Elf64_auxv_t){AT_RANDOM, {(uintptr_t)startup->random}};
  __init_libc(startup->environment, startup->argv[0]);
}

/* The compiler takes tp for a constant. */
static uintptr_t thread_pointer(void) {
  uintptr_t tp;
  __asm__ volatile("mv %0, tp" : "=r"(tp) : : "memory");
  return tp;
}

uintptr_t __lbox_service(uintptr_t request, uintptr_t argument) {
  switch (request) {
  case LBOX_START:
    start((const struct lbox_startup *)argument);
    __lbox_adopt_first_thread();
    return thread_pointer();
  case LBOX_BEGIN_THREAD:
    return __lbox_begin_thread((int)argument);
  case LBOX_END_THREAD:
    __lbox_end_thread();
    break;
  case LBOX_FORK:
    __lbox_fork((int)argument);
    break;
  case LBOX_CONSTRUCT:
    __libc_start_init();
    break;
  case LBOX_FINISH:
    __funcs_on_exit();
    __libc_exit_fini();
    __stdio_exit();
    break;
  case LBOX_ALLOCATE:
    return (uintptr_t)malloc(argument);
  case LBOX_FREE:
    free((void *)argument);
    break;
  default:
    return __lbox_serve_main(request, argument);
  }
  return 0;
}
