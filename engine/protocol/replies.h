// The parts that replies are made of. Each begins with a space or with the label that it is given.
#ifndef TTT_PROTOCOL_REPLIES_H
#define TTT_PROTOCOL_REPLIES_H

#include "protocol/session.h"
#include "rules/value.h"

// A cell's number, or pass.
void reply_cell(Session *session, const char *label, int cell);

void reply_cells(Session *session, const char *label, const int cells[], int count);

void reply_side(Session *session, const char *label, Side side);

void reply_choice(Session *session, const char *label, Choice choice);

// Any bytes, percent-encoded. They must fit the line.
void reply_encoded(Session *session, const char *label, Text bytes);

// Any number of bytes, in whole `info data` lines.
void reply_data(Session *session, Text bytes);

void reply_value(Session *session, const char *label, Value value);

// The board, the turn, the result, any winning line or other reason for it, and the opening.
void reply_state(Session *session);

// The moves that were played.
void reply_moves(Session *session);

// The state, and all that `new` needs to rebuild the game.
void reply_game(Session *session);

// The value of each legal move, given by move.
void reply_move_values(Session *session, const Value values[PASS + 1]);

// A move's line, up to `most` plies of it.
void reply_line(Session *session, const char *label, const RankedMove *move, int most);

// The five lists of `evaluate`.
void reply_ranking(Session *session, const Ranking *ranking);

#endif
