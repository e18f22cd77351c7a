// el_set, el_get and history are variadic, so Swift needs one typed function for each use.
#pragma once
#include <histedit.h>

// Text between two of these in a prompt takes no room on the screen.
#define EDIT_PROMPT_ESCAPE 1

static inline void edit_set_up(EditLine *editor, History *lines, void *owner, char *(*prompt)(EditLine *),
                               unsigned char (*complete)(EditLine *, int), int (*read_key)(EditLine *, wchar_t *)) {
    el_set(editor, EL_CLIENTDATA, owner);
    el_set(editor, EL_PROMPT_ESC, prompt, EDIT_PROMPT_ESCAPE);
    el_set(editor, EL_EDITOR, "emacs");
    el_wset(editor, EL_GETCFN, read_key);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_ADDFN, "apish-complete", "Complete the word before the cursor", complete);
}

static inline void edit_bind(EditLine *editor, const char *keys, const char *function) {
    el_set(editor, EL_BIND, keys, function, NULL);
}

static inline void *edit_owner(EditLine *editor) {
    void *owner = NULL;
    el_get(editor, EL_CLIENTDATA, &owner);
    return owner;
}

static inline void edit_set_history_size(History *lines, int size) {
    HistEvent event;
    history(lines, &event, H_SETSIZE, size);
    history(lines, &event, H_SETUNIQUE, 1);
}

static inline void edit_add_history(History *lines, const char *line) {
    HistEvent event;
    history(lines, &event, H_ENTER, line);
}

// Takes the terminal over for editing, or gives it back.
static inline void edit_set_raw(EditLine *editor, int is_raw) { el_set(editor, EL_PREP_TERM, is_raw); }

static inline void edit_redraw(EditLine *editor) { el_set(editor, EL_REFRESH); }
