/* SPDX-License-Identifier: MIT */
/* The application's SQL functions and collations, and the data they keep. */
#include "root.h"
#include <stdlib.h>
#include <strings.h>

/* SQLite cannot be built to allow more. */
enum { MAX_ARGUMENTS = 127 };

typedef void (*with_arguments)(sqlite3_context *, int, sqlite3_value **);
typedef void (*without_arguments)(sqlite3_context *);
typedef int (*comparison)(void *, int, const void *, int, const void *);

/*
 * The application may free what a definition used once it has replaced it,
 * whether or not the library lets go.
 */
static void drop_replaced(sqlite3 *db, const struct record *fresh) {
  for (uint32_t i = 0; i < db->place_count; i++) {
    struct record *r = db->places[i].record;
    if (r && r != fresh && r->kind == fresh->kind &&
        r->number == fresh->number && r->encoding == fresh->encoding &&
        !strcasecmp(r->name, fresh->name))
      GLUE(drop_record)(db, r);
  }
}

static int define(sqlite3 *db, const char *name, int flags,
                  struct record fields) {
  ENTER(call, db);
  int encoding = flags & (SQLITE_UTF8 | SQLITE_UTF16LE | SQLITE_UTF16);
  bool is_native =
      encoding == SQLITE_UTF16 || (!encoding && flags & SQLITE_UTF16_ALIGNED);
  fields.encoding = is_native ? SQLITE_UTF16LE : encoding;
  fields.function = ++db->functions_made;
  unsigned methods = 0;
  for (int method = 0; method < METHOD_COUNT; method++)
    methods |= !!fields.methods[method] << method;

  /* A collation that cannot be made is not destroyed. A function is. */
  destructor destroy = fields.destroy;
  if (fields.kind == COLLATION)
    fields.destroy = NULL;
  struct record *held = NULL, *r = GLUE(add_record)(db, &held, fields, name);
  if (!r)
    return SQLITE_NOMEM;
  int code =
      r->kind == COLLATION
          ? INSIDE(create_collation)(db->ref, name, flags, r->ticket, methods)
          : INSIDE(create_function)(db->ref, name, r->number, flags, r->ticket,
                                    methods);
  if (code) {
    GLUE(drop_record)(db, r);
  } else {
    r->destroy = destroy;
    drop_replaced(db, r);
  }
  GLUE(release)(&held);
  return code;
}

int sqlite3_create_function_v2(sqlite3 *db, const char *name, int arguments,
                               int flags, void *data, with_arguments scalar,
                               with_arguments step, without_arguments final,
                               destructor destroy) {
  return define(db, name, flags,
                (struct record){.kind = FUNCTION,
                                .data = data,
                                .destroy = destroy,
                                .number = arguments,
                                .methods = {[SCALAR] = (any_function)scalar,
                                            [STEP] = (any_function)step,
                                            [FINAL] = (any_function) final}});
}

int sqlite3_create_function(sqlite3 *db, const char *name, int arguments,
                            int flags, void *data, with_arguments scalar,
                            with_arguments step, without_arguments final) {
  return sqlite3_create_function_v2(db, name, arguments, flags, data, scalar,
                                    step, final, NULL);
}

int sqlite3_create_window_function(sqlite3 *db, const char *name, int arguments,
                                   int flags, void *data, with_arguments step,
                                   without_arguments final,
                                   without_arguments current,
                                   with_arguments inverse, destructor destroy) {
  return define(
      db, name, flags,
      (struct record){.kind = FUNCTION,
                      .data = data,
                      .destroy = destroy,
                      .number = arguments,
                      .methods = {[STEP] = (any_function)step,
                                  [INVERSE] = (any_function)inverse,
                                  [FINAL] = (any_function) final,
                                  [CURRENT] = (any_function)current}});
}

int sqlite3_create_collation_v2(sqlite3 *db, const char *name, int encoding,
                                void *data, comparison compare,
                                destructor destroy) {
  return define(db, name, encoding,
                (struct record){.kind = COLLATION,
                                .data = data,
                                .destroy = destroy,
                                .methods = {[SCALAR] = (any_function)compare}});
}

int sqlite3_create_collation(sqlite3 *db, const char *name, int encoding,
                             void *data, comparison compare) {
  return sqlite3_create_collation_v2(db, name, encoding, data, compare, NULL);
}

static struct record *find_method(sqlite3 *db, ticket t, enum kind kind,
                                  unsigned method) {
  struct record *r = db ? GLUE(find_record)(db, t) : NULL;
  return r && r->kind == kind && method < METHOD_COUNT && r->methods[method]
             ? r
             : NULL;
}

int ON(compare)(ticket t, const void *left, int left_size, const void *right,
                int right_size) {
  struct record *held = NULL;
  struct record *r =
      find_method(GLUE(find_connection)(t), t, COLLATION, SCALAR);
  if (!r || (!left && left_size) || (!right && right_size)) {
    lbox_sqlite_broke_the_rules();
    return 0;
  }
  GLUE(hold)(&held, r);
  SUSPEND();
  int order = ((comparison)r->methods[SCALAR])(r->data, left_size, left,
                                               right_size, right);
  GLUE(release)(&held);
  return order;
}

/* An aggregate serves one call at a time, of the function that made it. */
static bool take_aggregate(sqlite3_context *c, ticket t) {
  struct record *r = GLUE(find_record)(c->db, t);
  if (!r || r->kind != AGGREGATE || r->function != c->function->function ||
      r->is_held)
    return false;
  GLUE(hold)(&c->held, c->aggregate = r);
  if (!c->keeps_aggregate)
    GLUE(drop_record)(c->db, r);
  return true;
}

static void call_with_arguments(sqlite3_context *c, any_function method,
                                int count, uintptr_t address) {
  struct argument arguments[count + 1];
  if (!GLUE(read)(arguments, address, count * sizeof *arguments))
    return;
  sqlite3_value values[count + 1], *pointers[count + 1];
  for (int i = 0; i < count; i++) {
    ref value = {arguments[i].address, c->ref.epoch};
    GLUE(init_value)(pointers[i] = &values[i], c->db, value, -1);
    GLUE(learn_type)(&values[i], arguments[i].type, arguments[i].number);
  }
  ((with_arguments)method)(c, count, pointers);
  for (int i = 0; i < count; i++)
    GLUE(free_buffer)(&values[i]);
}

static bool takes(const struct record *function, int count) {
  return function->number < 0
             ? count >= 0 && count <= MAX_ARGUMENTS
             : count == function->number && count <= MAX_ARGUMENTS;
}

struct scalar ON(call)(ticket t, enum method method, uintptr_t context,
                       ticket aggregate, int count, uintptr_t arguments) {
  sqlite3 *db = GLUE(find_connection)(t);
  sqlite3_context c = {.db = db,
                       .function = find_method(db, t, FUNCTION, method),
                       .keeps_aggregate = method != SCALAR && method != FINAL};
  if (!c.function || (method < FINAL && !takes(c.function, count)) ||
      (aggregate && !take_aggregate(&c, aggregate))) {
    lbox_sqlite_broke_the_rules();
    return c.pending;
  }
  c.ref = (ref){context, db->ref.epoch};
  GLUE(hold)(&c.held, c.function);
  struct record *lent_before = db->lent;
  db->lent = NULL;
  SUSPEND();
  if (method < FINAL)
    call_with_arguments(&c, c.function->methods[method], count, arguments);
  else
    ((without_arguments)c.function->methods[method])(&c);
  dispose(c.result, c.destroy_result);
  GLUE(release)(&db->lent);
  db->lent = lent_before;
  GLUE(release)(&c.held);
  return c.pending;
}

void *sqlite3_user_data(sqlite3_context *c) { return c->function->data; }
sqlite3 *sqlite3_context_db_handle(sqlite3_context *c) { return c->db; }

void *sqlite3_aggregate_context(sqlite3_context *c, int size) {
  if (c->aggregate || size <= 0)
    return c->aggregate ? c->aggregate->data : NULL;
  struct record fields = {.kind = AGGREGATE,
                          .data = calloc(1, size),
                          .destroy = free,
                          .function = c->function->function};
  struct record *r =
      fields.data ? GLUE(add_record)(c->db, &c->held, fields, NULL) : NULL;
  if (!r)
    return NULL;
  if (!c->keeps_aggregate || !INSIDE(set_aggregate)(c->ref, r->ticket))
    GLUE(drop_record)(c->db, r);
  c->aggregate = r;
  return r->data;
}

void sqlite3_set_auxdata(sqlite3_context *c, int index, void *data,
                         destructor destroy) {
  struct record fields = {.kind = AUXDATA,
                          .data = data,
                          .destroy = destroy,
                          .number = index,
                          .function = c->function->function};
  ENTER(call, c->db);
  struct record *r = GLUE(add_record)(c->db, &c->held, fields, NULL);
  if (r)
    INSIDE(set_auxdata)(c->ref, index, r->ticket);
}

void *sqlite3_get_auxdata(sqlite3_context *c, int index) {
  ticket t = INSIDE(get_auxdata)(c->ref, index);
  struct record *r = t ? GLUE(find_record)(c->db, t) : NULL;
  /* All of a statement's functions share what has a negative index. */
  if (!r || r->kind != AUXDATA || r->number != index ||
      (index >= 0 && r->function != c->function->function))
    return NULL;
  GLUE(hold)(&c->held, r);
  return r->data;
}
