// What the searches work with, which outlives each of them: the seed, the tables, the workers and
// the result.
#ifndef TTT_SEARCH_CONTEXT_H
#define TTT_SEARCH_CONTEXT_H

#include "base/budget.h"
#include "base/thread.h"
#include "proof/solve.h"
#include "proof/table.h"
#include "search/alphabeta.h"
#include "search/iterate.h"
#include "search/root.h"

enum { DEFAULT_NODES = 300000 };

// Proofs alone get all of the tables' memory and all threads, and play shares with them.
typedef enum { FOR_PROOF, FOR_PLAY } Purpose;

typedef struct {
    uint64_t seed;
    Purpose purpose;
    Table proofs;
    TranspositionTable transpositions;
    Solver *solver;
    Worker *worker;
    Root *root;
    SmpPool smp;
    Ranking ranking; // of the search that is running, or else the last
} SearchContext;

// Makes a context without memory, on one thread.
void search_init(SearchContext *search);

// Makes sure of tables of this size, and of all else that the searches need.
bool search_reserve(SearchContext *search, size_t megabytes, Purpose purpose);

// Takes 1 to MAX_THREADS. On failure nothing has changed.
bool search_set_threads(SearchContext *search, int threads);

static inline int search_threads(const SearchContext *search) {
    return search->smp.count + 1;
}

// Frees all memory, and leaves the seed.
void search_release(SearchContext *search);

// Makes this move, which was chosen or proved by other means, the whole ranking.
void search_announce(SearchContext *search, int move, Value value);

// These need FOR_PLAY.

// Prepares for one or more calls of best_rank, which take `default_nodes` if nothing limits them.
void search_begin_play(SearchContext *search, const Budget *budget, uint64_t default_nodes);

// Fills the ranking for an unfinished game.
void search_evaluate(SearchContext *search, const Board *board, const Query *query, Budget *budget);

// These need FOR_PROOF, and an unfinished game.

// Announces the move that it proves. With a sink, which needs a monotone board, a value counts as
// proved only once its certificate is written there.
Solution search_solve(SearchContext *search, const Board *board, ProofSink *sink, void *context,
                      Budget *budget);

// Sets values[move] for each of board_legal_moves.
void search_analyze(SearchContext *search, const Board *board, Budget *budget,
                    Value values[PASS + 1]);

#endif
