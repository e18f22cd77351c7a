// What Swift cannot see of SQLite, because it is variadic, a macro, or a struct that extends one of SQLite's.
#pragma once
#include <sqlite3.h>

#if SQLITE_VERSION_NUMBER < 3038000
#error "apish needs SQLite 3.38 or later"
#endif

// Otherwise a misspelt "name" would be taken for a string.
static inline void sqlite_refuse_quoted_strings(sqlite3 *database) {
    sqlite3_db_config(database, SQLITE_DBCONFIG_DQS_DML, 0, (int *)0);
}

static inline int sqlite_bind_copy(sqlite3_stmt *statement, int position, const void *bytes, long count, int is_blob) {
    if (!bytes) bytes = "";
    return is_blob ? sqlite3_bind_blob64(statement, position, bytes, count, SQLITE_TRANSIENT)
                   : sqlite3_bind_text64(statement, position, bytes, count, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static inline void sqlite_return_copy(sqlite3_context *context, const void *bytes, long count) {
    sqlite3_result_text64(context, bytes ? bytes : "", count, SQLITE_TRANSIENT, SQLITE_UTF8);
}

// SQLite's table and cursor, each with the Swift object that does its work.
typedef struct { sqlite3_vtab base; void *owner; } sqlite_table;
typedef struct { sqlite3_vtab_cursor base; void *owner; } sqlite_cursor;
