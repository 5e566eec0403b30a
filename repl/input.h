// The person's entries, one line at a time: edited on a terminal, plain lines off it.
#ifndef TTT_REPL_INPUT_H
#define TTT_REPL_INPUT_H

#include "file.h"
#include "lines.h"

typedef struct {
    bool on_terminal;
    bool started, ended;
    LineReader reader; // off a terminal
    Path history;      // on a terminal, as are the next two
    char *block;       // what the editor last returned
    Text pasted;       // the lines of it that are still to come
} Input;

void input_open(Input *input, bool on_terminal);
void input_close(Input *input);

// Prompts for an entry and trims it; an overlong one is left as it is. False at the end of input.
bool input_read(Input *input, const char *prompt, Line *entry);

#endif
