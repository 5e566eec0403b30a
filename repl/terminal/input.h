// The person's entries, one line at a time: edited on a terminal, plain lines off it.
#ifndef TTT_REPL_TERMINAL_INPUT_H
#define TTT_REPL_TERMINAL_INPUT_H

#include "io/lines.h"
#include "io/report.h"

typedef struct {
    bool on_terminal;
    bool started, ended;
    TextLine last;     // the entry that was last read,
    bool unread;       // and whether it is to be read again
    LineReader reader; // off a terminal
    Path history;      // on a terminal, as are the next two
    char *block;       // what the editor last returned
    Text pasted;       // the lines of it that are still to come
} EntrySource;

void input_open(EntrySource *input, bool on_terminal);
void input_close(EntrySource *input);

// Prompts for an entry and trims it; an overlong one is left as it is. False at the end of input.
bool input_read(EntrySource *input, const char *prompt, TextLine *entry);

// Makes a path of a name as it was typed: quotes round it are dropped, and a leading ~ is expanded.
// Returns NULL, or the reason why it cannot.
const char *typed_path(Text name, Path *path);

#endif
