// Reads the words after a command and checks their form.
#ifndef TTT_PROTOCOL_ARGUMENTS_H
#define TTT_PROTOCOL_ARGUMENTS_H

#include "base/buffer.h"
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
    KEY_TURN,
    KEY_RESULT,
    KEY_END,
    KEY_NODE,
    KEY_GAME,
    KEY_MOST,
    KEY_TEXT,
    KEY_FROM,
    KEY_FORMAT,
    KEY_MAIN,
    KEY_AT,
    KEY_GAMES,
    KEY_OPPONENT,
    KEY_PLAYER,
    KEY_WORDS,
    KEY_OPENING,
    KEY_CHOICES,
    KEY_WIN_IN,
    KEY_CLUE,
    KEY_NAMES,
    KEY_GOAL,
    KEY_AGAIN,
    KEY_DAY,
    KEY_LAST,
    // bare values; a command takes at most one of these
    KEY_COUNT,
    KEY_DEPTH,
    KEY_PLY,
    KEY_SIDE,
    KEY_WORD,
    KEY_CELL, // all the rest of the line, up to any keys at its end; the command reads it
    KEYS,
} Key;

typedef enum { WORDS_OFF, WORDS_ON, WORDS_BRIEF } Words;

#define KEY_BIT(key) (UINT64_C(1) << (key))

typedef struct {
    uint64_t given;        // of KEY_BITs
    Text text[KEYS];       // as it was written
    uint64_t number[KEYS]; // for a choice of words, its enum value, or 1 for "on"
    int width, height;
    bool random_seed;
} Arguments;

// `allowed` holds KEY_BITs, and `usage` shows them to whoever sent another.
bool arguments_read(Arguments *arguments, Text words, uint64_t allowed, const char *usage,
                    Refusal *refusal);

const char *argument_name(Key key);

// Adds the bytes that a percent-encoded value stands for; or adds none, and refuses.
bool argument_decode(Text value, Buffer *bytes, Refusal *refusal);

static inline bool argument_given(const Arguments *arguments, Key key) {
    return arguments->given & KEY_BIT(key);
}

static inline uint64_t argument_or(const Arguments *arguments, Key key, uint64_t otherwise) {
    return argument_given(arguments, key) ? arguments->number[key] : otherwise;
}

#endif
