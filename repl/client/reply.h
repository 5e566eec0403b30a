// Parses a line from the engine. Nothing in the line is trusted: every cell of an accepted reply
// is on the board, and its texts are printable ASCII.
#ifndef TTT_REPL_CLIENT_REPLY_H
#define TTT_REPL_CLIENT_REPLY_H

#include "client/game.h"

typedef enum { REPLY_OK, REPLY_ERROR, REPLY_INFO } ReplyKind;

// The parts that an `ok` may have.
enum {
    HAS_GAME = 1 << 0, // all that `show` gives
    HAS_MOVE = 1 << 1,
    HAS_VALUES = 1 << 2,  // of `analyze`
    HAS_RATINGS = 1 << 3, // of `evaluate`
    HAS_SEED = 1 << 4,
    HAS_PROTOCOL = 1 << 5,
    HAS_AIM = 1 << 6,    // of `explain`
    HAS_GRADES = 1 << 7, // of `review`
    HAS_LEGAL = 1 << 8,  // of `legal`
};

enum { MAX_SCORE = 1000 };
enum { MAX_RATED = 3, MAX_RATED_LINE = 10 }; // more moves, or more of a line, are left out

typedef enum { AIM_NONE, AIM_WIN, AIM_BLOCK, AIM_FORK, AIM_THREAT, AIM_PARRY } Aim;
typedef enum { MOVE_GOOD, MOVE_MISTAKE, MOVE_BLUNDER } MoveGrade;

typedef struct {
    int line[MAX_RATED_LINE]; // starts with the move
    int length;
    Value value;
    int plies, score;
} RatedMove;

typedef struct {
    MoveGrade grade;
    int score, better;
} GradedMove;

typedef struct {
    ReplyKind kind;
    unsigned parts;
    Snapshot game;
    int move;
    Value values[MAX_CELLS];
    RatedMove rated[MAX_RATED];
    int rated_count; // at least one
    Aim aim;
    int cells[MAX_CELLS], cell_count; // that the aim is about, or that are legal
    GradedMove graded[MAX_CELLS];
    int graded_count;
    uint64_t seed, protocol;
    uint64_t nodes;              // of an `info`; 0 if it gives none
    char code[32], message[256]; // of an `error`; cut short if need be
} Reply;

// Reads a line from an engine whose board has `cells` cells, numbered from `base`. Returns false
// if the line is not the protocol. Keys that it does not know are skipped.
bool reply_parse(Text line, int base, int cells, Reply *reply);

// What a move that was refused as forbidden would have made, in plain words. NULL for any other
// refusal, and for a foul that has none here.
const char *reply_foul(const Reply *refusal);

#endif
