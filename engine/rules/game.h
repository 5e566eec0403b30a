// A game: a starting position, the moves played since, and the result.
#ifndef TTT_RULES_GAME_H
#define TTT_RULES_GAME_H

#include "rules/board.h"

typedef enum { RESULT_NONE, RESULT_X, RESULT_O, RESULT_DRAW } Result;

typedef struct {
    Board board;
    Side first;
    Result result;
    int move_count;
    int16_t moves[MAX_CELLS];
} Game;

// Starts on an empty board, in free style. The shape must be valid.
void game_init(Game *game, Shape shape, Side first);

// Starts from the marks and the rule of `position`, whose turn is ignored. With `first` NO_SIDE,
// the side with more marks went first, or else x. Returns NULL, or why no game can reach the
// position, in which case `game` is untouched.
const char *game_set_up(Game *game, const Board *position, Side first);

// Plays a legal cell in a game that has not ended.
void game_play(Game *game, int cell);

// Takes back `count` moves, at most move_count.
void game_undo(Game *game, int count);

// The position that the moves were played from.
Board game_start(const Game *game);

// NO_SIDE unless the game was won.
Side game_winner(const Game *game);

#endif
