// editor.h: reading one input of any number of lines from a terminal, with libedit.
#pragma once

#include <stdbool.h>

// What the editor asks about the language.
typedef struct {
    void *data;
    bool (*is_complete)(void *data, const char *input);
    // Gives, in a malloc'ed string, what replaces the last `*erased` characters before the cursor. After a
    // newline comes a list of choices to show, if there are several.
    char *(*complete)(void *data, const char *before_cursor, int *erased);
} EditorClient;

bool editor_open(EditorClient client, const char *history_path); // false if libedit is not installed
const char *editor_read(void);                                   // "" after Ctrl-C; NULL at the end
void editor_close(void);
