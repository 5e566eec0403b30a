// The one door to the searches. It owns their settings, tables and workers.
#ifndef TTT_ENGINE_H
#define TTT_ENGINE_H

#include "play/levels.h"
#include "play/ranking.h"
#include "play/search/alphabeta.h"
#include "proof/solve.h"

// All zero is an engine without memory.
typedef struct {
    uint64_t seed;
    Table table;
    Worker *worker;
    Ranking ranking; // of the search that is running, or else the last
} Engine;

// Makes sure of tables of this size. The searches need them, but for the levels below the best.
bool engine_reserve(Engine *engine, size_t megabytes);

void engine_release(Engine *engine);

// These take an unfinished game.

// Chooses a move, however soon the budget ends, and puts it first in the ranking.
int engine_choose(Engine *engine, const Board *board, Level level, Budget *budget);

Solution engine_solve(Engine *engine, const Board *board, Budget *budget);

void engine_analyze(Engine *engine, const Board *board, Budget *budget, Value values[MAX_CELLS]);

#endif
