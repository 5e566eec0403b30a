// A game as the engine last described it, and who plays it. This is a record to draw and to hand
// back to an engine; nothing here judges a move or a result.
#ifndef TTT_REPL_CLIENT_GAME_H
#define TTT_REPL_CLIENT_GAME_H

#include "base/text.h"

enum {
    MAX_SIDE = 26, // columns are named by letters
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    NO_CELL = -1,
    MAX_ROWS_LENGTH = MAX_CELLS + MAX_SIDE - 1,
};

enum { GOMOKU_K = 5, GOMOKU_SIDE = 15 };

typedef enum { SIDE_X, SIDE_O, NO_SIDE } Side;
typedef enum { X_WON, O_WON, DRAWN, UNFINISHED } Result;
typedef enum { VALUE_UNKNOWN, VALUE_WIN, VALUE_DRAW, VALUE_LOSS } Value;
typedef enum { RULE_FREESTYLE, RULE_EXACT, RULE_RENJU } GameRule;

// The protocol's words, in the order of the enums and ending with NULL.
extern const char *const SIDE_WORDS[], *const RESULT_WORDS[], *const VALUE_WORDS[],
                                                                  *const RULE_WORDS[];

#define RULE_CHOICES "freestyle, exact or renju"

typedef struct {
    int width, height;
    int k; // 0 leaves it to the engine
    Side first;
    GameRule rule;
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
    Side side; // the person's
} Players;

bool parse_opponent(Text text, Opponent *opponent);
bool parse_level(Text text, ComputerLevel *level);
bool parse_seconds(Text text, int *ms); // 2, 0.5 or .5; what is finer than a millisecond is dropped

// Cells count from 0, row by row from the top left.
typedef struct {
    Setup setup;
    Side turn;
    Result result;
    Side board[MAX_CELLS];
    bool in_line[MAX_CELLS];
    bool forbidden[MAX_CELLS];       // free, but not for the side to move
    char start[MAX_ROWS_LENGTH + 1]; // the starting board, if it was not empty
    int moves[MAX_CELLS];
    int move_count;
} Snapshot;

typedef struct {
    char text[MAX_CELLS * sizeof "676" + MAX_ROWS_LENGTH + 128];
} NewRequest;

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

// Who made the move at this place in the list.
static inline Side game_mover(const Snapshot *game, int index) {
    return game->board[game->moves[index]];
}

static inline bool is_computer(Players players, Side side) {
    return players.opponent == COMPUTER && side != players.side;
}

// These check the form only. Whether such a board can be played is for the engine to say.
bool parse_side(Text text, Side *side);
bool parse_size(Text text, Setup *setup); // WxH, or N for NxN
bool parse_k(Text text, Setup *setup);
bool parse_rule(Text text, Setup *setup);

// The request that starts a game.
NewRequest setup_request(Setup setup);

// The request that rebuilds a game, history included, on an engine that counts cells from `base`.
NewRequest game_request(const Snapshot *game, int base);

#endif
