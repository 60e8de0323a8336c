#include "harness.h"

#include <sched.h>
#include <setjmp.h>
#include <ucontext.h>

extern const char stubs_start[], stubs_end[];

void expect(long actual, long wanted, const char *what, const char *file,
            int line) {
  if (actual == wanted)
    return;
  fprintf(stderr, "%s:%d: %s is %ld (%#lx), not %ld (%#lx)\n", file, line, what,
          actual, actual, wanted, wanted);
  _exit(1);
}

void *map(long size, int label) {
  void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(start == MAP_FAILED, false);
  if (label != TOP)
    EXPECT(relabel(start, size, label), 0);
  return start;
}

void *page_of(const void *address) {
  return (char *)address - (uintptr_t)address % PAGE;
}

// The pages are shared, so that they can be unmapped and fault in again.
char *code(int label, const char *stub) {
  static char *pages[LBOX_LABEL_MASK + 1];
  if (!pages[label]) {
    char *page = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    EXPECT(page == MAP_FAILED, false);
    memcpy(page, stubs_start, (uintptr_t)stubs_end - (uintptr_t)stubs_start);
    __builtin___clear_cache(page, page + PAGE);
    EXPECT(relabel(page, PAGE, label), 0);
    pages[label] = page;
  }
  return pages[label] + ((uintptr_t)stub - (uintptr_t)stubs_start);
}

uint32_t *saved_state(void *context) {
  return (uint32_t *)((char *)context + LBOX_UCONTEXT_STATE_OFFSET);
}

unsigned long *saved_pc(void *context) {
  return &((ucontext_t *)context)->uc_mcontext.__gregs[0];
}

void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags) {
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | flags};
  EXPECT(sigaction(signal, &action, NULL), 0);
}

static _Thread_local sigjmp_buf escape;
static _Thread_local struct outcome caught;
static _Thread_local volatile bool attempting;

static void catch_fault(int signal, siginfo_t *info, void *context) {
  EXPECT(attempting ? 0 : signal, 0);
  caught = (struct outcome){.signal = signal,
                            .code = info->si_code,
                            .actor = LBOX_SI_ACTOR_LABEL(info->si_pkey),
                            .page = LBOX_SI_PAGE_LABEL(info->si_pkey),
                            .address = info->si_addr,
                            .state = *saved_state(context)};
  memcpy(&caught.instruction,
         (char *)context + LBOX_UCONTEXT_INSTRUCTION_OFFSET,
         sizeof caught.instruction);
  siglongjmp(escape, 1);
}

struct outcome attempt(const void *code, const void *a0, long a1) {
  handle(SIGSEGV, catch_fault, 0);
  handle(SIGILL, catch_fault, 0);
  attempting = true;
  if (!sigsetjmp(escape, true))
    caught = (struct outcome){.result = enter((long)a0, a1, code)};
  attempting = false;
  return caught;
}

int label_of(const void *address) {
  // With the page present, the kernel has no say in the loads below.
  (void)*(const volatile char *)address;

  int label = 0, reported = PUBLIC;
  for (int bit = 1; bit <= LBOX_LABEL_MASK; bit <<= 1) {
    struct outcome load = attempt(code(bit, stub_load), address, 0);
    if (load.signal) {
      EXPECT(load.code, LBOX_SEGV_LABEL);
      reported = load.page;
    } else {
      label |= bit;
    }
  }
  EXPECT(reported, label);
  return label;
}

int wait_for(pid_t child) {
  int status;
  EXPECT(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int in_child(void (*function)(void)) {
  pid_t child = fork();
  if (child == 0) {
    function();
    _exit(0);
  }
  return wait_for(child);
}

void wait_until_asleep(pid_t thread) {
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/stat", thread);
  for (;; sched_yield()) {
    char text[128] = "";
    int file = open(path, O_RDONLY);
    EXPECT(read(file, text, sizeof text - 1) > 0, true);
    close(file);
    if (strstr(text, ") S "))
      return;
  }
}
