/* SPDX-License-Identifier: MIT */
/* Writes the notes as a policy file. All of it is safe in a signal handler. */
#define _GNU_SOURCE
#include "rt-lbox/learn/notes.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/report.h"
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static char output[LBOX_MAX_POLICY_SIZE + 1];
static size_t output_size;

LBOX_PRINTF(1) static void put(const char *format, ...) {
  if (output_size >= sizeof output)
    return;
  va_list arguments;
  va_start(arguments, format);
  output_size += vsnprintf(output + output_size, sizeof output - output_size,
                           format, arguments);
  va_end(arguments);
}

/* The next character, or -1. mbrtowc would go by the program's locale. */
static long decode(const char **text) {
  static const long least[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned char first = *(*text)++;
  int length = __builtin_clz(~((unsigned)first << 24));
  if (!length)
    return first;
  if (length == 1 || length > 4)
    return -1;
  long c = first & 0x7f >> length;
  for (int i = 1; i != length; i++) {
    if ((**text & 0xc0) != 0x80)
      return -1;
    c = c << 6 | (*(*text)++ & 0x3f);
  }
  return c < least[length] || c > 0x10ffff || c >> 11 == 0xd800 >> 11 ? -1 : c;
}

bool __lbox_is_text(const char *text) {
  while (*text)
    if (decode(&text) < 0)
      return false;
  return true;
}

static void put_word(const char *word) {
  if (strspn(word, LETTERS "_./") &&
      !word[strspn(word, LETTERS "0123456789_./-")] &&
      strcasecmp(word, "null") != 0) {
    put("%s", word);
    return;
  }
  put("\"");
  while (*word) {
    const char *start = word;
    long c = decode(&word);
    if (c < ' ' || (c >= 0x7f && c <= 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
        c == 0xfeff || c == 0xfffe || c == 0xffff)
      put("\\u%04x", (uint16_t)c);
    else
      put("%s%.*s", c == '"' || c == '\\' ? "\\" : "", (int)(word - start),
          start);
  }
  put("\"");
}

static void put_path(const char *path) {
  PROBE_FRAME();
  char safe[PATH_MAX + 2];
  snprintf(safe, sizeof safe, "%s%s", path[0] == '~' ? "./" : "", path);
  put("path: ");
  put_word(safe);
}

/* Begins an item of a list in brackets, and before the first, the list. */
static void begin_item(const char *key, size_t *count) {
  if ((*count)++)
    put(", ");
  else
    put("    %s: [", key);
}

static void end_list(size_t count) {
  if (count)
    put("]\n");
}

static void put_calls(const struct notes *notes, bool has_folders,
                      bool has_sockets) {
  size_t count = 0;
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_CALL && !(has_folders && !strcmp(n->text, "getcwd")) &&
        !(has_sockets && !strcmp(n->text, "socket"))) {
      begin_item("system-calls", &count);
      put("%s", n->text);
    }
  end_list(count);
}

static void put_descriptors(const struct notes *notes, bool holds_main) {
  static const char *const streams[] = {"stdin", "stdout", "stderr"};
  size_t count = 0;
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_DESCRIPTOR) {
      begin_item("descriptors", &count);
      if (n->number < 3)
        put("%s", streams[n->number]);
      else
        put("%ld", n->number);
    }
  end_list(count);
  if (!count && holds_main)
    put("    descriptors: []\n");
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_STRAY_DESCRIPTOR)
      put("    # It was refused the root's descriptor %ld, which only "
          "lbox_grant_descriptor can give it.\n",
          n->number);
}

static void put_environment(const struct notes *notes) {
  size_t count = 0;
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_VARIABLE) {
      begin_item("environment", &count);
      put_word(n->text);
    }
  end_list(count);
}

/* A power of two that leaves as much again to spare. */
static size_t suggest(size_t peak, size_t least) {
  while (least < 2 * peak)
    least *= 2;
  return least;
}

/* The limits that were in force stay so. */
static void put_limits(const struct notes *notes, const struct lbox_policy *p) {
  put("    limits:\n");
  if (p->heap_limit != LBOX_UNLIMITED)
    put("      heap: %lu", p->heap_limit);
  else
    put("      # heap: %zu MiB", suggest(notes->heap_peak, 1 << 20) >> 20);
  put("  # it used %zu KiB\n", notes->heap_peak >> 10);
  if (p->descriptor_limit != LBOX_UNLIMITED)
    put("      descriptors: %lu", p->descriptor_limit);
  else
    put("      # descriptors: %zu", suggest(notes->file_peak, 4));
  put("  # it used %zu\n", notes->file_peak);
  if (p->stack_size != LBOX_UNLIMITED)
    put("      stack: %lu\n", p->stack_size);
}

static void put_compartment(const struct lbox_compartment *c) {
  const struct notes *notes = __lbox_notes_of(c);
  const struct path_grant *grants;
  size_t count = __lbox_choose_paths(notes, &grants);
  bool has_folders = false;
  for (size_t i = 0; i != count; i++)
    has_folders |= grants[i].kind >= NOTE_READ;
  bool has_sockets = __lbox_count_notes(notes, NOTE_ADDRESS, NOTE_LISTEN);

  put("  ");
  put_word(c->name);
  put(":\n");
  put_calls(notes, has_folders, has_sockets);
  if (has_folders || c->row->holds_main)
    put("    folders:%s%s\n", has_folders ? "" : " []",
        notes->is_widened ? "  # some stand for many that it used below them"
                          : "");
  for (const struct path_grant *g = grants; g != grants + count; g++)
    if (g->kind >= NOTE_READ) {
      put("      - {");
      put_path(g->spelling);
      put(", access: read-%s}\n", g->kind == NOTE_READ ? "only" : "write");
    }
  put_descriptors(notes, c->row->holds_main);

  if (has_sockets)
    put("    sockets:\n");
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_ADDRESS)
      put("      - %s\n", n->text);
  for (const struct path_grant *g = grants; g != grants + count; g++)
    if (g->kind < NOTE_READ) {
      put("      - {%s: unix, ", g->kind == NOTE_LISTEN ? "listen" : "connect");
      put_path(g->spelling);
      put("}\n");
    }
  put_environment(notes);
  put_limits(notes, c->policy);
}

static long write_output(long fd) {
  long result = 0;
  for (size_t done = 0; done != output_size && !failed(result); done += result)
    result = KERNEL(write, fd, (long)output + done, output_size - done);
  long error = KERNEL(close, fd);
  return failed(result) ? result : error;
}

long __lbox_write_policy(const char *path) {
  PROBE_FRAME();
  output_size = 0;
  put("# What one run needed. Read it before you rely on it.\n"
      "version: %d\ncompartments:\n",
      LBOX_POLICY_VERSION);
  FOR_EACH_COMPARTMENT (c)
    put_compartment(c);
  if (output_size >= sizeof output)
    return -EFBIG;

  char draft[PATH_MAX + sizeof ".ffffffff"];
  unsigned random = 0;
  KERNEL(getrandom, (long)&random, sizeof random);
  snprintf(draft, sizeof draft, "%s.%x", path, random);
  long fd = KERNEL(openat, AT_FDCWD, (long)draft,
                   O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (failed(fd))
    return fd;
  long error = write_output(fd);
  if (error ||
      (error = KERNEL(renameat2, AT_FDCWD, (long)draft, AT_FDCWD, (long)path)))
    KERNEL(unlinkat, AT_FDCWD, (long)draft);
  return error;
}
