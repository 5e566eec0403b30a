// What leads a person to the commands: `help`, Tab, and the suggestion for a mistyped word.
#ifndef TTT_REPL_HELP_H
#define TTT_REPL_HELP_H

#include "commands.h"
#include "terminal/complete.h"

// The goal, how to move, and the commands, on one screen.
void help_list(const ReplSession *session);

void help_describe(const ReplCommand *command);

// The name of the command that a word is most likely a slip for, or NULL if none is near.
const char *help_nearest(Text word);

// What Tab offers. Its context is the session.
OfferMaker help_offers;

#endif
