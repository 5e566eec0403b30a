// A game as the engine last described it, and who plays it. This is a record to draw and to hand
// back to an engine; nothing here judges a move or a result.
#ifndef TTT_REPL_CLIENT_GAME_H
#define TTT_REPL_CLIENT_GAME_H

#include "base/text.h"

enum {
    MAX_SIDE = 26, // columns are named by letters
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_MOVES = 2 * MAX_CELLS, // with passes
    NO_CELL = -1,
    PASS = MAX_CELLS,
    MAX_ROWS_LENGTH = MAX_CELLS + MAX_SIDE - 1,
};

enum { GOMOKU_K = 5, GOMOKU_SIDE = 15 };

typedef enum { SIDE_X, SIDE_O, NO_SIDE } Side;
typedef enum { X_WON, O_WON, DRAWN, UNFINISHED } Result;
typedef enum { VALUE_UNKNOWN, VALUE_WIN, VALUE_DRAW, VALUE_LOSS } Value;
typedef enum { RULE_FREESTYLE, RULE_EXACT, RULE_RENJU, RULE_UNKNOWN } GameRule;
typedef enum { ON_THE_BOARD, BY_FOUL, BY_RESIGNATION, BY_TIME, BY_FORFEIT, BY_DECLARATION } Ending;
typedef enum { TASK_PLAY, TASK_PLACE, TASK_CHOOSE } Task;

// The protocol's words, in the order of the enums and ending with NULL.
extern const char *const SIDE_WORDS[], *const RESULT_WORDS[], *const VALUE_WORDS[],
                                                                  *const RULE_WORDS[];

#define RULE_CHOICES "freestyle, exact or renju"

typedef struct {
    int width, height;
    int k; // 0 leaves it to the engine
    Side first;
    GameRule rule;
    bool is_swap2;
} Setup;

typedef enum { HUMAN, COMPUTER } Opponent;

// The four levels of the first release, and then the ladder.
typedef enum {
    LEVEL_RANDOM,
    LEVEL_EASY,
    LEVEL_MEDIUM,
    LEVEL_BEST,
    LEVEL_HARD,
    LEVEL_1,
    LEVEL_9 = LEVEL_1 + 8,
} ComputerLevel;

// In the order of the enums and ending with NULL.
extern const char *const OPPONENT_WORDS[], *const LEVEL_WORDS[];

#define LEVEL_CHOICES "1 to 9, random, easy, medium, hard or best"
#define SECONDS_CHOICES "0.001 to 3600 seconds"

enum { MAX_SECONDS = 3600 };

// The level and the side are kept, unused, while two people play.
typedef struct {
    Opponent opponent;
    ComputerLevel level;
    Side side; // the person's seat
} Players;

bool parse_opponent(Text text, Opponent *opponent);
bool parse_level(Text text, ComputerLevel *level);
bool parse_seconds(Text text, int *ms); // 2, 0.5 or .5; what is finer than a millisecond is dropped

typedef struct {
    char text[MAX_MOVES * sizeof "pass" + MAX_ROWS_LENGTH + 256];
} NewRequest;

// Cells count from 0, row by row from the top left. A player's *seat* is named for the side that
// they have, unless swap2 has swapped the sides.
typedef struct {
    Setup setup;
    Side starter, turn; // of the first move, and of the next
    Side seat;          // that must act next,
    Task task;          // and how
    bool is_swapped, has_start, must_pass;
    Result result;
    Ending ending;
    Side board[MAX_CELLS];
    bool in_line[MAX_CELLS];
    bool forbidden[MAX_CELLS]; // free, but not for the side to move
    int move_count, last_move;
    NewRequest request; // that rebuilds it, without variations
} Snapshot;

static inline int game_cells(const Snapshot *game) {
    return game->setup.width * game->setup.height;
}

static inline bool game_allows(const Snapshot *game, int cell) {
    return game->result == UNFINISHED && game->board[cell] == NO_SIDE && !game->forbidden[cell];
}

static inline Side other_side(Side side) {
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

static inline char side_mark(Side side) {
    return side == SIDE_X ? 'X' : 'O';
}

// Who makes the move at this place in the list.
static inline Side game_mover(const Snapshot *game, int index) {
    return index % 2 ? other_side(game->starter) : game->starter;
}

// The side that a seat plays, and likewise the seat of a side.
static inline Side game_side_of(const Snapshot *game, Side seat) {
    return game->is_swapped ? other_side(seat) : seat;
}

static inline bool is_computer(Players players, Side seat) {
    return players.opponent == COMPUTER && seat != players.side;
}

// These check the form only. Whether such a board can be played is for the engine to say.
bool parse_side(Text text, Side *side);
bool parse_size(Text text, Setup *setup); // WxH, or N for NxN
bool parse_k(Text text, Setup *setup);
bool parse_rule(Text text, Setup *setup);

// The request that starts a game.
NewRequest setup_request(Setup setup);

#endif
