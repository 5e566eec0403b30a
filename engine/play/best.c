#include "play/best.h"

#include "play/iterate.h"
#include "proof/live_cells.h"
#include "proof/quickest.h"
#include "proof/solve.h"

enum {
    DEFAULT_NODES = 300000,
    // A proof gets one part in this many of the budget: more where it is likely to be finished.
    NARROW_PROOF_PARTS = 2,
    WIDE_PROOF_PARTS = 12,
};

typedef Solution Prover(const Board *board, uint64_t seed, Table *table, Budget *budget);

static Solution try_proof(Prover *prover, const Board *board, uint64_t seed, Table *table,
                          Budget *budget) {
    LiveCells live;
    bool narrow = live_cells_init(&live, board);
    Limits limits = budget_narrow(budget, narrow ? NARROW_PROOF_PARTS : WIDE_PROOF_PARTS);
    Solution solution = prover(board, seed, table, budget);
    budget_set_limits(budget, limits);
    return solution;
}

void best_rank(Worker *worker, const Board *board, uint64_t seed, Table *table, Budget *budget,
               Ranking *ranking) {
    if (budget->limits.nodes == NO_LIMIT && budget->limits.movetime_ms == NO_LIMIT)
        budget_set_limits(budget, (Limits){DEFAULT_NODES, NO_LIMIT});
    Solution solution = {.move = NO_CELL};
    if (board_free_count(board) <= QUICKEST_MAX_FREE)
        solution = try_proof(quickest_move, board, seed, table, budget);
    if (solution.value == VALUE_UNKNOWN) {
        solution = try_proof(solve_position, board, seed, table, budget);
        if (solution.value != VALUE_WIN && solution.value != VALUE_DRAW) {
            alphabeta_init(worker, board, table, budget);
            solution.move = iterate_move(worker, board, seed, ranking);
        }
    }
    ranking_choose(ranking, solution.move, solution.value);
}
