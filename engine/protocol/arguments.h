// Reads the words after a command and checks their form.
#ifndef TTT_PROTOCOL_ARGUMENTS_H
#define TTT_PROTOCOL_ARGUMENTS_H

#include "base/refusal.h"

typedef enum {
    // key=value words
    KEY_SIZE,
    KEY_K,
    KEY_FIRST,
    KEY_RULE,
    KEY_BOARD,
    KEY_MOVES,
    KEY_LEVEL,
    KEY_MOVETIME,
    KEY_NODES,
    KEY_CLOCK,
    KEY_INCREMENT,
    KEY_TOP,
    KEY_SEED,
    KEY_HASH,
    KEY_BASE,
    KEY_INFO,
    KEY_THREADS,
    // bare values; a command takes one of these or any of the above
    KEY_COUNT,
    KEY_DEPTH,
    KEY_CELL, // all the rest of the line, left for the command to read
    KEYS,
} Key;

#define KEY_BIT(key) (1U << (key))

typedef struct {
    unsigned given;        // of KEY_BITs
    Text text[KEYS];       // as it was written
    uint64_t number[KEYS]; // for a choice of words, the Side, Rule or Level, or 1 for "on"
    int width, height;
    bool random_seed;
} Arguments;

// `allowed` holds KEY_BITs, and `usage` shows them to whoever sent another.
bool arguments_read(Arguments *arguments, Text words, unsigned allowed, const char *usage,
                    Refusal *refusal);

static inline bool argument_given(const Arguments *arguments, Key key) {
    return arguments->given & KEY_BIT(key);
}

static inline uint64_t argument_or(const Arguments *arguments, Key key, uint64_t otherwise) {
    return argument_given(arguments, key) ? arguments->number[key] : otherwise;
}

#endif
