// A tree of games, and a place in it. The *line* leads from a game's root to that place, and on by
// the children that were last visited. Going back and playing on makes a variation, and drops
// nothing. Whatever fails here changes nothing.
#ifndef TTT_RULES_RECORD_H
#define TTT_RULES_RECORD_H

#include "rules/node.h"

// All zero is a record without memory, which needs record_start.
typedef struct {
    Tree tree;
    NodeId node;
    Game game;                   // at that node, from the last set-up before it
    bool follows_play;           // a line becomes the main one when it is played in
    bool is_changed;             // since it was read, or its result renewed
    NodeId nodes[MAX_MOVES + 1]; // that each count of the game's moves was reached in
} Record;

// Replaces the whole tree by this one game, which follows play. Returns false without memory.
bool record_start(Record *record, const Game *game);

void record_release(Record *record);

// Plays a legal cell or PASS in a game that can go on. Returns false without memory.
bool record_play(Record *record, int move);

// Makes a choice that opening_choose allows. Returns false without memory.
bool record_choose(Record *record, Choice choice);

// Ends an unfinished game off the board, as by resignation. Returns false without memory.
bool record_end(Record *record, Result result, Ending ending);

// How many steps there are to take back: the moves, the choices, and an end off the board.
static inline int record_steps(const Record *record) {
    const Game *game = &record->game;
    return game->move_count + (game->choices[0] != CHOICE_NONE) +
           (game->choices[1] != CHOICE_NONE) + game_ended_off_board(game);
}

// Takes back 1 to record_steps steps, and leaves the line as it is.
void record_undo(Record *record, int steps);

// Takes back all that came after this many moves, which must have been played.
void record_rewind(Record *record, int move_count);

// Goes one move, choice, set-up or end along the line, or refuses with NOTHING_TO_REDO.
bool record_redo(Record *record, Refusal *refusal);

// Goes to a node of any game, and makes it part of the line. A record may hold moves that cannot be
// played; the first on the way is refused, and given in `fault` unless that is NULL.
bool record_goto(Record *record, NodeId node, NodeId *fault, Refusal *refusal);

// Goes to the end of a game's main line, as record_goto does. If the board leaves it open there, a
// result that the root gives becomes an end off the board.
bool record_open_game(Record *record, NodeId root, NodeId *fault, Refusal *refusal);

// After a change: makes the result that the game's root gives that of its main line. Returns false
// without memory.
bool record_renew_result(Record *record);

// The last node of the line.
NodeId record_line_end(const Record *record);

// Lists the moves of the line from the last set-up to the next, and returns their number.
int record_line(const Record *record, int moves[MAX_MOVES]);

#endif
