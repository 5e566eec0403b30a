// The commands. One table drives dispatch, `help`, Tab and the suggestions for a mistyped word.
#ifndef TTT_REPL_COMMANDS_H
#define TTT_REPL_COMMANDS_H

#include "session.h"

typedef struct {
    const char *name;
    const char *argument; // as `help` shows it; empty if it takes none
    const char *summary;
    bool (*run)(ReplSession *session, Text argument); // false if the argument has the wrong form
    const char *const *choices; // what Tab offers for the argument, up to NULL
    bool takes_file;
    bool needs_turn; // makes no sense once the game has ended
} ReplCommand;

extern const ReplCommand COMMANDS[]; // the last has no name

const ReplCommand *command_find(Text name);

// The command that a word is most likely a slip for, or NULL if none is near.
const ReplCommand *command_nearest(Text word);

// Runs the entry if its first word is a command.
bool command_run(ReplSession *session, TextLine entry);

#endif
