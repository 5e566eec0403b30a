#include "search/best.h"

#include "search/heuristic/lookahead.h"
#include "search/proof/quickest.h"
#include "search/proof/residue.h"
#include "search/proof/solve.h"

enum {
    DEFAULT_NODES = 300000,
    // A proof gets one part in this many of the budget: more where it is likely to be finished.
    NARROW_PROOF_PARTS = 2,
    WIDE_PROOF_PARTS = 12,
};

typedef Solution Prover(const Board *board, uint64_t seed, Table *table, Budget *budget);

static Solution try_proof(Prover *prover, const Board *board, uint64_t seed, Table *table,
                          Budget *budget) {
    Residue residue;
    bool narrow = residue_init(&residue, board);
    Limits limits = budget_narrow(budget, narrow ? NARROW_PROOF_PARTS : WIDE_PROOF_PARTS);
    Solution solution = prover(board, seed, table, budget);
    budget_set_limits(budget, limits);
    budget->progress.value = solution.value;
    return solution;
}

static int choose(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    if (board_free_count(board) <= QUICKEST_MAX_FREE) {
        Solution quickest = try_proof(quickest_move, board, seed, table, budget);
        if (quickest.value != VALUE_UNKNOWN)
            return quickest.move;
    }
    Solution solution = try_proof(solve_position, board, seed, table, budget);
    if (solution.value == VALUE_WIN || solution.value == VALUE_DRAW)
        return solution.move;
    return lookahead_move(board, seed, table, budget); // when lost too: it holds out longest
}

int best_move(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    if (budget->limits.nodes == NO_LIMIT && budget->limits.movetime_ms == NO_LIMIT)
        budget_set_limits(budget, (Limits){DEFAULT_NODES, NO_LIMIT});
    return choose(board, seed, table, budget);
}
