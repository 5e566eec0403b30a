// The commands. One table drives dispatch, `help`, Tab and the suggestions for a mistyped word.
#ifndef TTT_REPL_COMMANDS_H
#define TTT_REPL_COMMANDS_H

#include "session.h"

typedef struct {
    const char *name;
    const char *argument; // as `help` shows it; empty if it takes none
    const char *summary;
    bool (*run)(ReplSession *session, Text argument); // false if the argument has the wrong form
    const char *detail;                               // a second line for `help COMMAND`, or NULL
    const char *const *choices; // what Tab offers for the argument, up to NULL
    bool takes_file;
    bool needs_turn;  // makes no sense once the game has ended
    bool shares_line; // with the next, so that `help` fits a screen
    bool is_minor;    // `help` only names it and those after it
} ReplCommand;

// Ends with one that has no name.
extern const ReplCommand COMMANDS[];

const ReplCommand *command_find(Text name);

// Whether an entry's first word is a command.
bool command_starts(Text entry);

// Runs the entry if its first word is a command, or it is a short form of one.
bool command_run(ReplSession *session, TextLine entry);

#endif
