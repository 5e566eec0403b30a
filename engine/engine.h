// The one door to the searches. It owns their settings, tables and workers, and their results.
#ifndef TTT_ENGINE_H
#define TTT_ENGINE_H

#include "base/thread.h"
#include "coach/levels.h"
#include "coach/review.h"

// Proofs alone get all of the tables' memory, and play shares it with them.
typedef enum { FOR_PROOF, FOR_PLAY } Purpose;

typedef struct {
    Purpose purpose;
    SearchContext search;
    Ranking ranking; // of the search that is running, or else the last
} Engine;

// Makes an engine without memory, on one thread.
void engine_init(Engine *engine);

// Makes sure of tables of this size, and of all else that the searches need.
bool engine_reserve(Engine *engine, size_t megabytes, Purpose purpose);

// Takes 1 to MAX_THREADS. On failure nothing has changed.
bool engine_set_threads(Engine *engine, int threads);

static inline int engine_threads(const Engine *engine) {
    return engine->search.smp.count + 1;
}

void engine_release(Engine *engine);

// These need FOR_PLAY, and all but the review an unfinished game.

// Chooses a move, however soon the budget ends, and puts it first in the ranking.
int engine_choose(Engine *engine, const Board *board, Level level, Budget *budget);

// Fills the ranking.
void engine_evaluate(Engine *engine, const Board *board, const Query *query, Budget *budget);

void engine_review(Engine *engine, const Game *game, Budget *budget, Judgement judgements[]);

// These need FOR_PROOF, and an unfinished game.

// Puts a move that it proves first in the ranking. With a sink, which needs a monotone board, a
// value counts as proved only once its certificate is written there.
Solution engine_solve(Engine *engine, const Board *board, ProofSink *sink, void *context,
                      Budget *budget);

void engine_analyze(Engine *engine, const Board *board, Budget *budget, Value values[MAX_CELLS]);

#endif
