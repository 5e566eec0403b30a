#include "engine.h"

#include <stdlib.h>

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

void engine_init(Engine *engine) {
    engine->purpose = FOR_PROOF;
    engine->search = (SearchContext){0};
    ranking_clear(&engine->ranking); // whose pages stay untouched until needed
}

bool engine_reserve(Engine *engine, size_t megabytes, Purpose purpose) {
    engine->purpose = purpose;
    if (!engine->search.solver && !(engine->search.solver = solver_new()))
        return false;
    if (purpose == FOR_PLAY)
        return reserve_for_play(&engine->search, megabytes);
    transpositions_release(&engine->search.transpositions);
    return reserve_proofs(&engine->search.proofs, megabytes);
}

bool engine_set_threads(Engine *engine, int threads) {
    return smp_reserve(&engine->search.smp, threads - 1);
}

void engine_release(Engine *engine) {
    SearchContext *search = &engine->search;
    table_release(&search->proofs);
    transpositions_release(&search->transpositions);
    smp_reserve(&search->smp, 0);
    solver_free(search->solver);
    free(search->worker);
    free(search->root);
    engine_init(engine);
}

// A search that cannot be repeated anyway starts from what the earlier ones found.
static void begin_play(Engine *engine, const Budget *budget, uint64_t default_nodes) {
    TranspositionTable *table = &engine->search.transpositions;
    ranking_clear(&engine->ranking);
    if (budget->limits.movetime_ms != NO_LIMIT || engine_threads(engine) > 1)
        transpositions_keep(table);
    else
        transpositions_clear(table,
                             budget_is_unlimited(budget) ? default_nodes : budget->limits.nodes);
}

static void announce(Engine *engine, int cell, Value value) {
    engine->ranking.moves[0] = ranked_move(cell, value);
    engine->ranking.count = 1;
    engine->ranking.ceiling = value == VALUE_UNKNOWN ? VALUE_WIN : value;
}

int engine_choose(Engine *engine, const Board *board, Level level, Budget *budget) {
    if (level == LEVEL_BEST) {
        engine_evaluate(engine, board, &(Query){.top = 1, .is_for_play = true}, budget);
    } else {
        ranking_clear(&engine->ranking);
        announce(engine, level_choose(&engine->search, board, level, budget), VALUE_UNKNOWN);
    }
    return engine->ranking.moves[0].cell;
}

void engine_evaluate(Engine *engine, const Board *board, const Query *query, Budget *budget) {
    begin_play(engine, budget, DEFAULT_NODES);
    best_rank(&engine->search, board, query, budget, &engine->ranking);
}

void engine_review(Engine *engine, const Game *game, Budget *budget, Judgement judgements[]) {
    begin_play(engine, budget, (uint64_t)game->move_count * DEFAULT_NODES / 10);
    review_game(&engine->search, game, budget, judgements);
}

// In play the other threads have work of their own, so the solver gets them only until end_proof.
static Solver *begin_proof(Engine *engine, const Board *board) {
    SearchContext *search = &engine->search;
    ranking_clear(&engine->ranking);
    solver_set_threads(search->solver, engine_threads(engine));
    solver_start(search->solver, board, &search->proofs);
    return search->solver;
}

static void end_proof(Solver *solver) {
    solver_set_threads(solver, 1);
}

Solution engine_solve(Engine *engine, const Board *board, ProofSink *sink, void *context,
                      Budget *budget) {
    Solver *solver = begin_proof(engine, board);
    Solution solution = solve_position(solver, engine->search.seed, budget);
    end_proof(solver);
    if (solution.value == VALUE_UNKNOWN ||
        (sink && !solver_certify(solver, solution.value, sink, context, budget)))
        return (Solution){.move = NO_CELL};
    announce(engine, solution.move, solution.value);
    return solution;
}

void engine_analyze(Engine *engine, const Board *board, Budget *budget, Value values[MAX_CELLS]) {
    Solver *solver = begin_proof(engine, board);
    solve_moves(solver, budget, values);
    end_proof(solver);
}
