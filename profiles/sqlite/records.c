/* SPDX-License-Identifier: MIT */
/*
 * Each connection's table of what the library may name. The upper half of a
 * ticket is the connection's, and the lower half is a place in its table.
 */
#include "root.h"
#include <stdlib.h>
#include <string.h>

_Thread_local struct call *GLUE(innermost);

sqlite3 *GLUE(find_connection)(ticket t) {
  for (struct call *call = GLUE(innermost); call; call = call->outer)
    if (call->db->ticket >> 32 == t >> 32)
      return call->db;
  lbox_sqlite_broke_the_rules();
  return NULL;
}

struct record *GLUE(find_record)(sqlite3 *db, ticket t) {
  uint32_t index = (uint32_t)t - 1;
  struct record *r = index < db->place_count ? db->places[index].record : NULL;
  if (r && r->ticket == t)
    return r;
  lbox_sqlite_broke_the_rules();
  return NULL;
}

static bool make_free_place(sqlite3 *db) {
  if (db->free_place)
    return true;
  uint32_t count = 2 * db->place_count + 8;
  struct place *places = sqlite3_realloc64(db->places, count * sizeof *places);
  if (!places)
    return false;
  for (uint32_t place = count; place > db->place_count; place--) {
    places[place - 1] = (struct place){NULL, db->free_place};
    db->free_place = place;
  }
  db->places = places;
  db->place_count = count;
  return true;
}

struct record *GLUE(add_record)(sqlite3 *db, struct record **held,
                                struct record fields, const char *name) {
  size_t size = name ? strlen(name) + 1 : 1;
  struct record *r = make_free_place(db) ? malloc(sizeof *r + size) : NULL;
  if (!r) {
    dispose(fields.data, fields.destroy);
    return NULL;
  }
  *r = fields;
  memcpy(r->name, name ? name : "", size);
  r->ticket = db->ticket | db->free_place;
  struct place *place = &db->places[db->free_place - 1];
  db->free_place = place->next_free;
  place->record = r;
  GLUE(hold)(held, r);
  return r;
}

static void free_record(struct record *r) {
  dispose(r->data, r->destroy);
  free(r);
}

void GLUE(drop_record)(sqlite3 *db, struct record *r) {
  if (r->is_dropped)
    return;
  r->is_dropped = true;
  uint32_t place = r->ticket;
  db->places[place - 1] = (struct place){NULL, db->free_place};
  db->free_place = place;
  if (!r->is_held)
    free_record(r);
}

/* Holders nest, so an earlier one outlasts this. */
void GLUE(hold)(struct record **held, struct record *r) {
  if (r->is_held)
    return;
  r->is_held = true;
  r->next_held = *held;
  *held = r;
}

void GLUE(release)(struct record **held) {
  for (struct record *r; (r = *held);) {
    *held = r->next_held;
    r->is_held = false;
    if (r->is_dropped)
      free_record(r);
  }
}

void ON(destroy)(ticket t) {
  sqlite3 *db = GLUE(find_connection)(t);
  struct record *r = db ? GLUE(find_record)(db, t) : NULL;
  if (r)
    GLUE(drop_record)(db, r);
}
