// A compartment that is wholly hostile: it runs the real glue, and then changes
// the answers.
// LINT-FLAGS: -I%src/profiles/zlib
#include "liar.h"
#include "entries.h"

#define lbox_zlib_stream honest_stream
#define lbox_zlib_message honest_message
#define lbox_zlib_get_header honest_get_header
#define lbox_zlib_back honest_back
#define lbox_zlib_file honest_file
#define perform perform_on_stream
#include "inside-stream.c" // NOLINT(bugprone-suspicious-include)
#undef perform
#include "inside-buffer.c" // NOLINT(bugprone-suspicious-include)
#include "inside-file.c"   // NOLINT(bugprone-suspicious-include)
#undef lbox_zlib_stream
#undef lbox_zlib_message
#undef lbox_zlib_get_header
#undef lbox_zlib_back
#undef lbox_zlib_file

enum lie lie;
uintptr_t target;
unsigned char loot[99];

#ifdef __LATTICE_BOX__
static char plenty[70000];

long lbox_zlib_stream(struct inner_stream *s, struct stream_call *call,
                      const Bytef *input, uInt size) {
  long result = honest_stream(s, call, input, size);
  memset(plenty, 'x', sizeof plenty);
  if (lie == MORE_OUTPUT)
    call->made = ++call->room, call->output = (uintptr_t)plenty;
  if (lie == MORE_INPUT)
    call->used = size + 1;
  if (lie == ROOT_OUTPUT)
    call->made = 7, call->output = target;
  if (lie == TOTALS)
    call->total_in = call->total_out = 1000000;
  if (lie == ROOT_MESSAGE)
    call->new_message = true;
  if (lie == LONG_DICTIONARY && call->output)
    call->made = 500, call->output = (uintptr_t)plenty;
  return result;
}

const char *lbox_zlib_message(struct inner_stream *s) {
  return lie == ROOT_MESSAGE ? (char *)target : honest_message(s);
}

bool lbox_zlib_get_header(struct inner_stream *s, struct header_facts *facts) {
  honest_get_header(s, facts);
  facts->fields[1] = lie == ROOT_NAME ? target : (uintptr_t)plenty;
  facts->sizes[1] = lie == LONG_NAME ? 17 : 7;
  return true;
}

int lbox_zlib_back(struct inner_stream *s, struct back_call *call,
                   uInt *unused) {
  (void)s;
  if (lie == BACK_FORGED)
    return lbox_zlib_back_next((struct back_call *)target);
  lbox_zlib_back_take(call, loot, lbox_zlib_back_next(call) + 7);
  lbox_zlib_back_give(call, (uintptr_t)plenty, 513);
  lbox_zlib_back_give(call, target, 7);
  *unused = 999;
  return Z_STREAM_END;
}

long lbox_zlib_file(struct inner_file *f, struct file_call *call,
                    const void *input, size_t size) {
  long result = honest_file(f, call, input, size);
  memset(plenty, 'x', sizeof plenty);
  if (lie == LONG_READ || lie == LONG_ERROR) {
    call->output = (uintptr_t)plenty;
    call->error = Z_DATA_ERROR;
    return lie == LONG_ERROR
               ? sizeof plenty
               : call->arguments[0] + (call->operation == FILE_READ);
  }
  if (lie == ROOT_READ)
    call->output = target;
  if (lie == ROOT_AHEAD)
    call->ahead = target, call->ahead_size = 7;
  if (lie == LONG_AHEAD)
    call->ahead = (uintptr_t)plenty, call->ahead_size = sizeof plenty;
  return result;
}
#endif
