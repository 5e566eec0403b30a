// The solver and the checker, with a certificate in memory between them.
#ifndef TTT_TESTS_PROVING_H
#define TTT_TESTS_PROVING_H

#include "check/checker.h"
#include "proof/solve.h"

typedef struct {
    Table table;
    Solver *solver;
    Checker checker;
    char *text; // the latest certificate, as the engine would print it
    size_t length, capacity;
} Laboratory;

// For cmocka: the state of each test in the group is a Laboratory with a table of 64 MB.
int set_up_laboratory(void **state);
int tear_down_laboratory(void **state);

Solution lab_solve(Laboratory *lab, const Board *board, uint64_t nodes);

// A ProofSink that adds to the text of the Laboratory that is its context.
void lab_keep_line(void *context, const char *line, size_t length);

// Solves, and if that proves a value, writes its certificate in the text.
Solution lab_prove(Laboratory *lab, const Board *board, uint64_t nodes);

// Gives the checker the first line of `*text`, and moves past it.
Finding lab_check_line(Laboratory *lab, const char **text);

// Whether the first certificate of the text is verified.
bool lab_verifies(Laboratory *lab, const char *text);

// The shape and the rule of the checker's latest claim.
Board lab_empty_board(const Laboratory *lab, Side turn);

// The position and the value of the checker's latest claim.
Value lab_claim(const Laboratory *lab, Board *board);

#endif
