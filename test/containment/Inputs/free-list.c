// An allocator that trusts its metadata. It reuses only the latest free chunk,
// whatever its size.
#include <stddef.h>

void *free_list;

void *malloc(size_t size) {
  static _Alignas(16) char arena[1 << 16];
  static size_t used;
  void *chunk = free_list;
  free_list = NULL;
  if (chunk)
    return chunk;
  used += (size + 15) & -16;
  return arena + sizeof arena - used;
}

void free(void *chunk) {
  if (free_list)
    *(void **)free_list = chunk;
  else
    free_list = chunk;
}
