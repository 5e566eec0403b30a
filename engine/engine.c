#include "engine.h"

#include <stdlib.h>

#include "play/best.h"

bool engine_reserve(Engine *engine, size_t megabytes) {
    if (!engine->worker && !(engine->worker = malloc(sizeof(Worker))))
        return false;
    if (table_reserve(&engine->table, megabytes))
        return true;
    // The old table may be what is in the way, and nothing in it is needed again.
    table_release(&engine->table);
    return table_reserve(&engine->table, megabytes);
}

void engine_release(Engine *engine) {
    table_release(&engine->table);
    free(engine->worker);
    engine->worker = NULL;
}

int engine_choose(Engine *engine, const Board *board, Level level, Budget *budget) {
    Ranking *ranking = &engine->ranking;
    ranking->count = ranking->depth = 0;
    if (level == LEVEL_BEST)
        best_rank(engine->worker, board, engine->seed, &engine->table, budget, ranking);
    else
        ranking_choose(ranking, level_choose(board, level, engine->seed), VALUE_UNKNOWN);
    return ranking->moves[0].cell;
}

Solution engine_solve(Engine *engine, const Board *board, Budget *budget) {
    return solve_position(board, engine->seed, &engine->table, budget);
}

void engine_analyze(Engine *engine, const Board *board, Budget *budget, Value values[MAX_CELLS]) {
    solve_moves(board, &engine->table, budget, values);
}
