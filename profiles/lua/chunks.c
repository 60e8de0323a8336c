/* SPDX-License-Identifier: MIT */
/*
 * The root's versions of the functions that load and dump chunks. The root
 * opens the files that the application names, so scripts need no right to them.
 */
#include "gates.h"
#ifdef __LATTICE_BOX__
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct source {
  lua_State *L;
  lua_Reader read;
  void *data;
  const char *rest;
  size_t size;
  /* The reader has ended, or is running: it must not be called. */
  bool is_closed;
};

struct sink {
  lua_State *L;
  lua_Writer write;
  void *data;
  bool is_closed;
};

size_t lbox_lua_read(struct source *from, char *piece) {
  if (!from || !piece || from->is_closed)
    return 0;
  if (!from->size) {
    from->is_closed = true;
    from->rest = from->read(from->L, from->data, &from->size);
    if (!from->rest || !from->size)
      return 0;
    from->is_closed = false;
  }
  size_t size = from->size < PIECE_SIZE ? from->size : PIECE_SIZE;
  memcpy(piece, from->rest, size);
  from->rest += size;
  from->size -= size;
  return size;
}

int lua_load(lua_State *L, lua_Reader read, void *data, const char *name,
             const char *mode) {
  struct source source = {.L = L, .read = read, .data = data};
  return lbox_lua_load(L, &source, name, mode);
}

int lbox_lua_write(struct sink *to, const void *piece, size_t size) {
  if (!to || !piece || to->is_closed)
    return 1;
  to->is_closed = true;
  int status = to->write(to->L, piece, size, to->data);
  to->is_closed = status;
  return status;
}

int lua_dump(lua_State *L, lua_Writer write, void *data, int strip) {
  struct sink sink = {.L = L, .write = write, .data = data};
  return lbox_lua_dump(L, &sink, strip);
}

struct file {
  FILE *stream;
  int error;
  /* Bytes at the start of the buffer that have been read and not yet given. */
  size_t held;
  char buffer[4096];
};

/* Drops a byte-order mark, and a first line that begins with '#'. */
static void skip_preamble(struct file *file) {
  static const char mark[] = "\xef\xbb\xbf";
  int c = getc(file->stream);
  while (file->held < 3 && c == (unsigned char)mark[file->held]) {
    file->buffer[file->held++] = (char)c;
    c = getc(file->stream);
  }
  if (file->held == 3)
    file->held = 0;
  if (!file->held && c == '#') {
    while (c != EOF && c != '\n')
      c = getc(file->stream);
    c = getc(file->stream);
    /* Text keeps its line numbers. */
    if (c != LUA_SIGNATURE[0])
      file->buffer[file->held++] = '\n';
  }
  ungetc(c, file->stream);
}

static const char *read_file(lua_State *L, void *data, size_t *size) {
  (void)L;
  struct file *file = data;
  *size = file->held;
  file->held = 0;
  if (!*size && !feof(file->stream))
    *size = fread(file->buffer, 1, sizeof file->buffer, file->stream);
  if (ferror(file->stream))
    file->error = errno;
  return file->buffer;
}

static int fail(lua_State *L, const char *what, const char *name, int error) {
  lua_pushfstring(L, "cannot %s %s: %s", what, name, strerror(error));
  return LUA_ERRFILE;
}

int luaL_loadfilex(lua_State *L, const char *path, const char *mode) {
  const char *name = path ? path : "stdin";
  char *chunk = malloc(strlen(name) + 2);
  struct file file = {.stream = !chunk ? NULL
                                : path ? fopen(path, "re")
                                       : stdin};
  if (!file.stream) {
    int error = errno;
    free(chunk);
    return fail(L, "open", name, error);
  }
  stpcpy(stpcpy(chunk, path ? "@" : "="), name);
  skip_preamble(&file);
  int status = lua_load(L, read_file, &file, chunk, mode);
  free(chunk);
  if (path)
    fclose(file.stream);
  if (!file.error)
    return status;
  lua_pop(L, 1);
  return fail(L, "read", name, file.error);
}

#endif
