/* SPDX-License-Identifier: MIT */
/* Options. One that takes the application's code or memory is refused. */
#include "root.h"

typedef void (*log_hook)(void *, int, const char *);

_Atomic bool GLUE(is_serialized) = true;

/* SQLite lets it be set only while no other thread uses the library. */
static struct installed_hook logger;

void ON(log)(int code, const char *message) {
  SUSPEND();
  if (logger.function && message)
    ((log_hook)logger.function)(logger.data, code, message);
}

void sqlite3_log(int code, const char *format, ...) {
  char message[210];
  va_list arguments;
  va_start(arguments, format);
  if (logger.function)
    INSIDE(log)
  (code, sqlite3_vsnprintf(sizeof message, message, format, arguments));
  va_end(arguments);
}

static int configure(int option, va_list arguments) {
  sqlite3_int64 first;
  struct answer answer;
  struct installed_hook hook;
  switch (option) {
  case SQLITE_CONFIG_SINGLETHREAD:
  case SQLITE_CONFIG_MULTITHREAD:
  case SQLITE_CONFIG_SERIALIZED:
    if (!(answer = INSIDE(config)(option, 0, 0)).code)
      GLUE(is_serialized) = option == SQLITE_CONFIG_SERIALIZED;
    return answer.code;
  case SQLITE_CONFIG_MEMSTATUS:
  case SQLITE_CONFIG_URI:
  case SQLITE_CONFIG_COVERING_INDEX_SCAN:
  case SQLITE_CONFIG_PMASZ:
  case SQLITE_CONFIG_STMTJRNL_SPILL:
  case SQLITE_CONFIG_SMALL_MALLOC:
  case SQLITE_CONFIG_SORTERREF_SIZE:
    return INSIDE(config)(option, va_arg(arguments, int), 0).code;
  case SQLITE_CONFIG_PAGECACHE:
    (void)va_arg(arguments, void *);
    __attribute__((fallthrough));
  case SQLITE_CONFIG_LOOKASIDE:
    first = va_arg(arguments, int);
    return INSIDE(config)(option, first, va_arg(arguments, int)).code;
  case SQLITE_CONFIG_MMAP_SIZE:
    first = va_arg(arguments, sqlite3_int64);
    return INSIDE(config)(option, first, va_arg(arguments, sqlite3_int64)).code;
  case SQLITE_CONFIG_MEMDB_MAXSIZE:
    return INSIDE(config)(option, va_arg(arguments, sqlite3_int64), 0).code;
  case SQLITE_CONFIG_PCACHE_HDRSZ:
    if (!(answer = INSIDE(config)(option, 0, 0)).code)
      *va_arg(arguments, int *) = answer.number;
    return answer.code;
  case SQLITE_CONFIG_LOG:
    hook.function = (any_function)va_arg(arguments, log_hook);
    hook.data = va_arg(arguments, void *);
    if (!(answer = INSIDE(config)(option, !!hook.function, 0)).code)
      logger = hook;
    return answer.code;
  default:
    return SQLITE_ERROR;
  }
}

int sqlite3_config(int option, ...) {
  va_list arguments;
  va_start(arguments, option);
  int code = configure(option, arguments);
  va_end(arguments);
  return code;
}

static int configure_connection(sqlite3 *db, int option, va_list arguments) {
  if (option == SQLITE_DBCONFIG_MAINDBNAME)
    return INSIDE(name_main)(db->ref, va_arg(arguments, const char *));
  if (option == SQLITE_DBCONFIG_LOOKASIDE) {
    (void)va_arg(arguments, void *);
    int size = va_arg(arguments, int);
    return INSIDE(db_config)(db->ref, option, size, va_arg(arguments, int))
        .code;
  }
  if (option < SQLITE_DBCONFIG_ENABLE_FKEY || option > SQLITE_DBCONFIG_MAX)
    return SQLITE_ERROR;
  int wanted = va_arg(arguments, int), *state = va_arg(arguments, int *);
  struct answer answer = INSIDE(db_config)(db->ref, option, wanted, 0);
  if (state && !answer.code)
    *state = answer.number;
  return answer.code;
}

int sqlite3_db_config(sqlite3 *db, int option, ...) {
  ENTER(call, db);
  va_list arguments;
  va_start(arguments, option);
  int code = configure_connection(db, option, arguments);
  va_end(arguments);
  return code;
}

int sqlite3_file_control(sqlite3 *db, const char *schema, int option,
                         void *argument) {
  ENTER(call, db);
  struct answer answer;
  int *narrow = argument;
  sqlite3_int64 *wide = argument;
  switch (option) {
  case SQLITE_FCNTL_LOCKSTATE:
  case SQLITE_FCNTL_LAST_ERRNO:
  case SQLITE_FCNTL_HAS_MOVED:
  case SQLITE_FCNTL_DATA_VERSION:
    if (!(answer = INSIDE(file_control)(db->ref, schema, option, 0, 0)).code)
      *narrow = answer.number;
    return answer.code;
  case SQLITE_FCNTL_CHUNK_SIZE:
  case SQLITE_FCNTL_PERSIST_WAL:
  case SQLITE_FCNTL_POWERSAFE_OVERWRITE:
  case SQLITE_FCNTL_RESERVE_BYTES:
    answer = INSIDE(file_control)(db->ref, schema, option, *narrow, false);
    if (!answer.code && answer.number != *narrow)
      *narrow = answer.number;
    return answer.code;
  case SQLITE_FCNTL_SIZE_HINT:
  case SQLITE_FCNTL_SIZE_LIMIT:
  case SQLITE_FCNTL_MMAP_SIZE:
    answer = INSIDE(file_control)(db->ref, schema, option, *wide, true);
    if (!answer.code && answer.number != *wide)
      *wide = answer.number;
    return answer.code;
  default:
    return SQLITE_NOTFOUND;
  }
}

void sqlite3_randomness(int size, void *bytes) {
  INSIDE(randomness)(bytes, size < 0 ? 0 : size);
}
