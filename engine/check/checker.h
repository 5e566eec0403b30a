// Reads an engine's output a line at a time, and checks the certificates in it.
#ifndef TTT_CHECK_CHECKER_H
#define TTT_CHECK_CHECKER_H

#include "check/logic.h"

typedef enum { LINE_ACCEPTED, CLAIM_VERIFIED, LINE_REFUSED } Finding;

// All zero is ready for the first line. It is too large for a stack.
typedef struct {
    enum { WANTS_CLAIM, WANTS_VERSION, WANTS_STEPS, IS_SKIPPING } stage;
    char claim[2 * GRID_CELLS];          // its keys
    char cause[80];                      // of the latest refusal
    char board[GRID_CELLS], turn, value; // 'w', 'd' or 'l'
    bool has_rule;                       // other than free-style
    Grid grid;
    Inference inference;
    Theorem draft;
    Theorem *theorems; // by number, less one
    size_t count, capacity;
} Checker;

// Takes a line with or without its end. After a refusal it skips to the next claim.
Finding checker_read(Checker *checker, const char *line);

// Whether a certificate has begun, and has neither ended nor been refused.
bool checker_is_midway(const Checker *checker);

// Frees its memory, and makes it ready for a first line again.
void checker_reset(Checker *checker);

#endif
