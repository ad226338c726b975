// editor.c: libedit, opened on first use, with keys for input of several lines.
//
// Enter runs the input if it is complete and otherwise starts a new line, so a whole
// definition is edited, and remembered, as one. A paste is inserted as it is.
#include "cli/editor.h"

#include <dlfcn.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// From <histedit.h>, which the build does without.
enum { EL_PROMPT = 0, EL_EDITOR = 2, EL_SIGNAL = 3, EL_BIND = 4, EL_SETTY = 8, EL_ADDFN = 9, EL_HIST = 10 };
enum { EL_PREP_TERM = 16 };
enum { CC_NEWLINE = 1, CC_REFRESH = 4, CC_REDISPLAY = 8, CC_REFRESH_BEEP = 9 };
enum { H_SETSIZE = 1, H_ENTER = 10, H_LOAD = 17, H_SAVE = 18, H_SETUNIQUE = 20 };

typedef struct {
    const char *buffer, *cursor, *end;
} LineInfo;

typedef struct {
    int number;
    const char *text;
} HistoryEvent;

enum { HISTORY_SIZE = 5000 };

static struct {
    void *(*el_init)(const char *, FILE *, FILE *, FILE *);
    void (*el_end)(void *);
    int (*el_set)(void *, int, ...);
    int (*el_source)(void *, const char *);
    const char *(*el_gets)(void *, int *);
    int (*el_wgetc)(void *, wchar_t *);
    const LineInfo *(*el_line)(void *);
    int (*el_insertstr)(void *, const char *);
    int (*el_winsertstr)(void *, const wchar_t *);
    void (*el_deletestr)(void *, int);
    void *(*history_init)(void);
    void (*history_end)(void *);
    int (*history)(void *, HistoryEvent *, int, ...);
} lib;

static struct {
    EditorClient client;
    void *line, *history;
    const char *history_path;
    bool is_cancelled;
    char *input; // the last one read
} editor;

static bool load_libedit(void)
{
    void *handle = dlopen("libedit.so.2", RTLD_NOW);
#define FIND(name) (*(void **)&lib.name = dlsym(handle, #name))
    return handle && FIND(el_init) && FIND(el_end) && FIND(el_set) && FIND(el_source) && FIND(el_gets) &&
           FIND(el_wgetc) && FIND(el_line) && FIND(el_insertstr) && FIND(el_winsertstr) && FIND(el_deletestr) &&
           FIND(history_init) && FIND(history_end) && FIND(history);
#undef FIND
}

static const char *prompt(void *line)
{
    (void)line;
    return "kiln> ";
}

static void set_bracketed_paste(bool on)
{
    fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
}

// Leaves the cursor below the input, and has el_gets return it.
static unsigned char end_input(void *line)
{
    const LineInfo *info = lib.el_line(line);
    set_bracketed_paste(false);
    putchar('\n');
    for (const char *c = info->cursor; c < info->end; c++)
        if (*c == '\n')
            putchar('\n');
    fflush(stdout);
    if (info->end == info->buffer)
        lib.el_insertstr(line, " "); // or it would pass for the end
    return CC_NEWLINE;
}

static unsigned char on_enter(void *line, int key)
{
    (void)key;
    const LineInfo *info = lib.el_line(line);
    char *input = strndup(info->buffer, (size_t)(info->end - info->buffer));
    bool is_complete = editor.client.is_complete(editor.client.data, input);
    free(input);
    if (is_complete)
        return end_input(line);
    lib.el_insertstr(line, "\n");
    return CC_REFRESH;
}

static unsigned char on_cancel(void *line, int key)
{
    (void)key;
    fputs("^C", stdout);
    editor.is_cancelled = true;
    return end_input(line);
}

static unsigned char on_suspend(void *line, int key)
{
    (void)line, (void)key;
    set_bracketed_paste(false);
    raise(SIGTSTP);
    set_bracketed_paste(true);
    return CC_REDISPLAY;
}

static unsigned char on_tab(void *line, int key)
{
    (void)key;
    const LineInfo *info = lib.el_line(line);
    const char *text_end = info->cursor;
    while (text_end > info->buffer && strchr(" \t", text_end[-1]))
        text_end--;
    if (text_end == info->buffer || text_end[-1] == '\n') {
        lib.el_insertstr(line, "    ");
        return CC_REFRESH;
    }
    char *before = strndup(info->buffer, (size_t)(info->cursor - info->buffer));
    int erased = 0;
    char *answer = editor.client.complete(editor.client.data, before, &erased);
    free(before);
    if (!answer)
        return CC_REFRESH_BEEP;
    char *choices = strchr(answer, '\n');
    if (choices) {
        puts(choices);
        fflush(stdout);
        *choices = '\0';
    }
    lib.el_deletestr(line, erased);
    lib.el_insertstr(line, answer);
    free(answer);
    return choices ? CC_REDISPLAY : CC_REFRESH;
}

// The terminal has sent ESC [ 200 ~, and ends the paste with ESC [ 201 ~.
static unsigned char on_paste(void *line, int key)
{
    (void)key;
    wchar_t c[2] = {0};
    for (wchar_t previous = 0; lib.el_wgetc(line, c) == 1;) {
        if (c[0] == L'\033') {
            while (lib.el_wgetc(line, c) == 1 && c[0] != L'~')
                continue;
            break;
        }
        if (c[0] != L'\n' || previous != L'\r')
            lib.el_winsertstr(line, c[0] == L'\r' ? L"\n" : c);
        previous = c[0];
    }
    return CC_REFRESH;
}

static void bind_keys(void *line)
{
    static const char *const keys[][2] = {
        {"^C", "kiln-cancel"},        {"^Z", "kiln-suspend"},        {"^M", "kiln-enter"},
        {"^J", "kiln-enter"},         {"^I", "kiln-complete"},       {"\\e[200~", "kiln-paste"},
        {"^R", "em-inc-search-prev"}, {"^W", "ed-delete-prev-word"}, {"\\e[3~", "ed-delete-next-char"},
        {"\\e[1;5C", "em-next-word"}, {"\\e[1;5D", "ed-prev-word"},
    };
    lib.el_set(line, EL_EDITOR, "emacs");
    lib.el_set(line, EL_ADDFN, "kiln-enter", "Run the input, or continue it", on_enter);
    lib.el_set(line, EL_SETTY, "-d", "-isig", NULL); // while editing, Ctrl-C and Ctrl-Z are keys
    lib.el_set(line, EL_ADDFN, "kiln-suspend", "Suspend the process", on_suspend);
    lib.el_set(line, EL_ADDFN, "kiln-cancel", "Drop the input", on_cancel);
    lib.el_set(line, EL_ADDFN, "kiln-complete", "Complete a name", on_tab);
    lib.el_set(line, EL_ADDFN, "kiln-paste", "Insert pasted text", on_paste);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        lib.el_set(line, EL_BIND, keys[i][0], keys[i][1], NULL);
}

bool editor_open(EditorClient client, const char *history_path)
{
    if (!load_libedit())
        return false;
    setlocale(LC_CTYPE, "C.UTF-8"); // Julia's text is UTF-8 in any locale
    editor.client = client;
    editor.history_path = history_path;
    editor.history = lib.history_init();
    HistoryEvent event;
    lib.history(editor.history, &event, H_SETSIZE, HISTORY_SIZE);
    lib.history(editor.history, &event, H_SETUNIQUE, 1);
    lib.history(editor.history, &event, H_LOAD, history_path);

    editor.line = lib.el_init("kiln", stdin, stdout, stderr);
    lib.el_set(editor.line, EL_PROMPT, prompt);
    lib.el_set(editor.line, EL_SIGNAL, 1);
    lib.el_set(editor.line, EL_HIST, lib.history, editor.history);
    bind_keys(editor.line);
    lib.el_source(editor.line, NULL);
    return true;
}

const char *editor_read(void)
{
    lib.el_set(editor.line, EL_PREP_TERM, 1); // before the prompt invites typing
    set_bracketed_paste(true);
    editor.is_cancelled = false;
    int count = 0;
    const char *input = lib.el_gets(editor.line, &count);
    if (!input) {
        set_bracketed_paste(false);
        putchar('\n');
        return NULL;
    }
    if (editor.is_cancelled)
        return "";
    free(editor.input);
    input = editor.input = strndup(input, (size_t)count);
    if (input[strspn(input, " \n")]) {
        HistoryEvent event;
        lib.history(editor.history, &event, H_ENTER, input);
        lib.history(editor.history, &event, H_SAVE, editor.history_path);
    }
    return input;
}

void editor_close(void)
{
    free(editor.input);
    lib.el_end(editor.line);
    lib.history_end(editor.history);
}
