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
    HAS_VALUE = 1 << 2,
    HAS_VALUES = 1 << 3,
    HAS_SEED = 1 << 4,
    HAS_PROTOCOL = 1 << 5,
};

typedef struct {
    ReplyKind kind;
    unsigned parts;
    Snapshot game;
    int move;
    Value value;
    Value values[MAX_CELLS];
    uint64_t seed, protocol;
    uint64_t nodes;              // of an `info`; 0 if it gives none
    char code[32], message[256]; // of an `error`; cut short if need be
} Reply;

// Reads a line from an engine whose board has `cells` cells, numbered from `base`. Returns false
// if the line is not the protocol. Keys that it does not know are skipped.
bool reply_parse(Text line, int base, int cells, Reply *reply);

#endif
