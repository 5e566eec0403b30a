// One line of play: a starting position, the moves played since, and the result.
#ifndef TTT_RULES_GAME_H
#define TTT_RULES_GAME_H

#include "rules/board.h"

enum { MAX_MOVES = 2 * MAX_CELLS }; // with passes

typedef enum { RESULT_NONE, RESULT_X, RESULT_O, RESULT_DRAW } Result;

// How a game ended, if not by a line or a full board.
typedef enum {
    ENDING_NONE,
    ENDING_FOUL, // its last move
    ENDING_RESIGNATION,
    ENDING_TIME,
    ENDING_FORFEIT,
    ENDING_DECLARED, // a record gives the result, and no reason
    ENDINGS,
} Ending;

#define ENDING_NAMES                                                                               \
    { NULL, "foul", "resignation", "time", "forfeit", "declared" }

// Under swap2, a choice comes after each of these numbers of marks. opening.h has the rule.
enum { SWAP2_MARKS = 3, SWAP2_MOST_MARKS = 5 };

typedef enum { CHOICE_NONE, CHOICE_X, CHOICE_O, CHOICE_ADD, CHOICES } Choice;

typedef struct {
    Board board;
    Side first;
    Result result;
    Ending ending;
    bool is_swap2;
    Choice choices[2];
    int move_count;
    int16_t moves[MAX_MOVES]; // cells and passes
} Game;

// Starts on an empty board, in free style. The shape must be valid.
void game_init(Game *game, Shape shape, Side first);

// Starts from the marks and the rule of `position`, whose turn is ignored. With `first` NO_SIDE,
// the side with more marks went first, or else x. Returns NULL, or why no game can reach the
// position, in which case `game` is untouched.
const char *game_set_up(Game *game, const Board *position, Side first);

// Likewise with any counts of marks, and with the position's own turn. With `first` NO_SIDE,
// game_usual_first decides.
const char *game_set_up_freely(Game *game, const Board *position, Side first);

// The side that went first if the sides took turns; but x if they did not, and under renju.
Side game_usual_first(const Board *position);

// How many marks the starting position has.
int game_start_marks(const Game *game);

static inline bool game_has_pass(const Game *game) {
    return game->board.marks - game_start_marks(game) < game->move_count;
}

// How many of the first moves are placed for both sides by one player, to make an even position.
static inline int game_opening_moves(const Game *game) {
    if (!game->is_swap2)
        return 0;
    return game->choices[0] == CHOICE_ADD ? SWAP2_MOST_MARKS : SWAP2_MARKS;
}

// Whether game_set_up would not give the game's starting position.
bool game_has_free_start(const Game *game);

// As an assignment, but it copies only the moves that were played.
void game_copy(Game *to, const Game *from);

// Plays a legal cell or PASS, in an unfinished game of fewer than MAX_MOVES.
void game_play(Game *game, int move);

// Likewise for any free cell, as a record may have it: a foul loses.
void game_play_any(Game *game, int move);

static inline void game_end(Game *game, Result result, Ending ending) {
    game->result = result;
    game->ending = ending;
}

// Whether the result came from outside, so that the position itself could be played on.
static inline bool game_ended_off_board(const Game *game) {
    return game->ending > ENDING_FOUL;
}

// Takes back an end that came off the board, and `count` moves, at most move_count, with any
// choice that came after them.
void game_undo(Game *game, int count);

// The position after so many of the moves.
Board game_board_at(const Game *game, int ply);

static inline Board game_start(const Game *game) {
    return game_board_at(game, 0);
}

// The side that made the move with this index.
static inline Side game_mover(const Game *game, int ply) {
    return (game->move_count - ply) % 2 ? opponent(game->board.turn) : game->board.turn;
}

// NO_SIDE unless the game was won.
Side game_winner(const Game *game);

static inline Result result_of_winner(Side winner) {
    return winner == SIDE_X ? RESULT_X : RESULT_O;
}

#endif
