// Proves what a position, or each move in it, is worth.
#ifndef TTT_PROOF_SOLVE_H
#define TTT_PROOF_SOLVE_H

#include "base/budget.h"
#include "proof/certificate.h"
#include "proof/table.h"
#include "rules/board.h"
#include "rules/value.h"

typedef struct {
    Value value;
    int move; // keeps the value; NO_CELL if that is unknown
    // For a win or a loss: the winner can finish within this many plies, whatever the defence. 0 if
    // no bound is known.
    int plies;
    bool is_final; // nothing is left to find: it is a draw, or no quicker win is in reach
} Solution;

// All that follows takes an unfinished game, and leaves unknown what the budget did not let it
// prove. A side passes when all its free cells are fouls, and never otherwise: only then is a move
// here PASS, which counts as a ply.

// Work on one position that can be put down and taken up again.
typedef struct Solver Solver;

// NULL if there is no memory.
Solver *solver_new(void);

void solver_free(Solver *solver);

// From now on it uses this many, as far as the system starts them. Returns false without memory.
bool solver_set_threads(Solver *solver, int threads);

// Forgets all earlier work. The table must have memory, and is the solver's until the next start.
void solver_start(Solver *solver, const Board *board, Table *table);

// The quickest win if it takes three moves or fewer, and else VALUE_UNKNOWN. It misses none.
Solution solve_short(Solver *solver);

// The same for the other side, after a move that does not end the game.
Solution solve_short_reply(Solver *solver, int move);

// Works until the value is proved. Among moves that mirror each other, the seed chooses.
Solution solve_position(Solver *solver, uint64_t seed, Budget *budget);

// Sets values[cell], for each legal cell, to the value for the mover of playing there. They are
// valid whenever the budget's watcher is called.
void solve_moves(Solver *solver, Budget *budget, Value values[MAX_CELLS]);

// Once, after solve_position has proved this value: writes a certificate.
// Returns false, and leaves it unfinished, if the budget is spent or the table is far too small.
bool solver_certify(Solver *solver, Value value, ProofSink *sink, void *context, Budget *budget);

// Works until the budget is spent or there is news: the value, or after that a quicker win.
Solution solver_advance(Solver *solver, Budget *budget);

// Likewise for the mover playing one of board_legal_moves, which counts as one of the plies.
Solution solver_advance_move(Solver *solver, int move, Budget *budget);

// For a move that is proved, here or elsewhere, to win or lose: the play from it on, with the
// longest defence, as far as that is known with no search to speak of. Returns its length, which is
// at least 1.
int solver_line(Solver *solver, Solution known, int16_t line[], int capacity);

#endif
