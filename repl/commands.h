// The commands. One table drives dispatch, `help`, Tab and the suggestions for a mistyped word.
#ifndef TTT_REPL_COMMANDS_H
#define TTT_REPL_COMMANDS_H

#include "session.h"
#include "terminal/complete.h"

// The name of the command that a word is most likely a slip for, or NULL if none is near.
const char *command_nearest(Text word);

// What Tab offers. Its context is the session.
OfferMaker command_offers;

// Runs the entry if its first word is a command, or it is a short form of one.
bool command_run(ReplSession *session, TextLine entry);

#endif
