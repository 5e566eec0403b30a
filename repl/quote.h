// Makes text from outside safe to repeat: what cannot be printed becomes \xNN, and a long text is
// cut short with "...".
#ifndef TTT_REPL_QUOTE_H
#define TTT_REPL_QUOTE_H

#include "text.h"

enum { QUOTED_ENTRY_LIMIT = 56, QUOTED_PATH_LIMIT = 240 };

typedef struct {
    char text[QUOTED_PATH_LIMIT + sizeof "..."];
} Quoted;

Quoted quote(Text text);

// Allows more, since the end of a path is the part that tells.
Quoted quote_path(const char *path);

#endif
