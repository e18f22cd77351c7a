// Curses' attributes and some of its calls are macros, which Swift cannot see.
#pragma once
#define NCURSES_WIDECHAR 1
#include <curses.h>

static inline void curses_put(int row, int column, const char *text, int is_bold, int is_dim, int is_reversed) {
    attrset((is_bold ? A_BOLD : 0) | (is_dim ? A_DIM : 0) | (is_reversed ? A_REVERSE : 0));
    mvaddstr(row, column, text);
}

static inline void curses_set_up_keys(int milliseconds) {
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    timeout(milliseconds);
    set_escdelay(25);
    curs_set(0);
}

// Returns OK for a character, KEY_CODE_YES for a named key, and ERR if none came in time.
static inline int curses_read_key(unsigned int *key) { return get_wch((wint_t *)key); }
