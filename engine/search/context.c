#include "search/context.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "search/best.h"

enum { PROOF_PARTS = 4, LEAST_TRANSPOSITION_BYTES = 1 << 16 };

static bool reserve_proofs(Table *table, size_t megabytes) {
    if (table_reserve(table, megabytes))
        return true;
    // The old table may be what is in the way, and nothing in it is needed again.
    table_release(table);
    return table_reserve(table, megabytes);
}

static bool reserve_for_play(SearchContext *search, size_t megabytes) {
    size_t for_proofs = (megabytes + PROOF_PARTS - 1) / PROOF_PARTS;
    if (megabytes > SIZE_MAX >> 20 || !reserve_proofs(&search->proofs, for_proofs))
        return false;
    size_t rest = (megabytes - for_proofs) << 20;
    if (!search->worker)
        search->worker = calloc(1, sizeof(Worker));
    if (!search->root)
        search->root = malloc(sizeof(Root));
    return search->worker && search->root &&
           transpositions_reserve(&search->transpositions, rest ? rest : LEAST_TRANSPOSITION_BYTES);
}

void search_init(SearchContext *search) {
    memset(search, 0, offsetof(SearchContext, ranking)); // whose pages stay untouched until needed
    ranking_clear(&search->ranking);
}

bool search_reserve(SearchContext *search, size_t megabytes, Purpose purpose) {
    search->purpose = purpose;
    if (!search->solver && !(search->solver = solver_new()))
        return false;
    // In play the other threads have work of their own.
    if (!solver_set_threads(search->solver, purpose == FOR_PLAY ? 1 : search_threads(search)))
        return false;
    if (purpose == FOR_PLAY)
        return reserve_for_play(search, megabytes);
    transpositions_release(&search->transpositions);
    return reserve_proofs(&search->proofs, megabytes);
}

bool search_set_threads(SearchContext *search, int threads) {
    return smp_reserve(&search->smp, threads - 1);
}

void search_release(SearchContext *search) {
    uint64_t seed = search->seed;
    table_release(&search->proofs);
    transpositions_release(&search->transpositions);
    smp_reserve(&search->smp, 0);
    solver_free(search->solver);
    free(search->worker);
    free(search->root);
    search_init(search);
    search->seed = seed;
}

void search_announce(SearchContext *search, int move, Value value) {
    ranking_clear(&search->ranking);
    search->ranking.moves[0] = ranked_move(move, value);
    search->ranking.count = 1;
    search->ranking.ceiling = value == VALUE_UNKNOWN ? VALUE_WIN : value;
}

// A search that cannot be repeated anyway starts from what the earlier ones found.
void search_begin_play(SearchContext *search, const Budget *budget, uint64_t default_nodes) {
    ranking_clear(&search->ranking);
    if (budget->limits.movetime_ms != NO_LIMIT || search_threads(search) > 1)
        transpositions_keep(&search->transpositions);
    else
        transpositions_clear(&search->transpositions,
                             budget_is_unlimited(budget) ? default_nodes : budget->limits.nodes);
}

void search_evaluate(SearchContext *search, const Board *board, const Query *query,
                     Budget *budget) {
    search_begin_play(search, budget, DEFAULT_NODES);
    best_rank(search, board, query, budget, &search->ranking);
}

Solution search_solve(SearchContext *search, const Board *board, ProofSink *sink, void *context,
                      Budget *budget) {
    ranking_clear(&search->ranking);
    solver_start(search->solver, board, &search->proofs);
    Solution solution = solve_position(search->solver, search->seed, budget);
    if (solution.value == VALUE_UNKNOWN ||
        (sink && !solver_certify(search->solver, solution.value, sink, context, budget)))
        return (Solution){.move = NO_CELL};
    search_announce(search, solution.move, solution.value);
    return solution;
}

void search_analyze(SearchContext *search, const Board *board, Budget *budget,
                    Value values[PASS + 1]) {
    ranking_clear(&search->ranking);
    solver_start(search->solver, board, &search->proofs);
    if (board_can_move(board))
        solve_moves(search->solver, budget, values);
    else
        values[PASS] = solver_advance(search->solver, budget).value;
}
