#include "proof/prover.h"

#include <stdlib.h>

#include "base/thread.h"
#include "proof/full/lines.h"

enum {
    LEAST_SHARED_NODES = 8192, // for each thread, or it is not worth starting them
    // How much of the table's memory goes to the tree:
    LEAST_TREE_EIGHTHS = 1,
    MOST_TREE_EIGHTHS = 7,
};

// What the threads of one job share.
typedef struct {
    ProofJob *job;
    void *context;
    atomic_bool is_over;
} ProofThreads;

struct ProofHelper {
    Thread thread;
    ProofThreads *threads;
    Budget budget;
    ProofWorker worker;
};

// By the Erdos-Selfridge potential, which is the number of lines that a side would get by chance.
// Near 3, a full search already takes many seconds.
static bool has_many_chances(const WindowCounts *counts, Side side) {
    enum { MOST_MISSING = 6, MANY = 4 };
    int potential = 0;
    for (int missing = 1; missing <= MOST_MISSING && missing <= counts->board.shape.k; missing++)
        potential += counts_lacking(counts, side, missing) << (MOST_MISSING - missing);
    return potential >= MANY << MOST_MISSING;
}

// With more than 64 live cells, a win by threats needs windows that lack four cells at most, or on
// an empty board plenty that lack five.
bool suits_threats(const WindowCounts *counts) {
    enum { NEAR = 4, PLENTY_PER_CELL = 2 };
    LiveCells live;
    if (live_cells_init(&live, &counts->board))
        return has_many_chances(counts, SIDE_X) || has_many_chances(counts, SIDE_O);
    int k = counts->board.shape.k;
    for (int missing = 1; missing <= NEAR && missing <= k; missing++)
        if (counts->lacking[SIDE_X][missing].count + counts->lacking[SIDE_O][missing].count > 0)
            return true;
    return k == NEAR + 1 &&
           counts->window_count > PLENTY_PER_CELL * shape_cells(counts->board.shape);
}

void prover_start(Prover *prover, const Board *board, Table *table) {
    prover->start = *board;
    prover->table = table;
    table_clear(table);
    counts_init(&prover->worker.counts, board);
    tree_init(&prover->tree, table,
              suits_threats(&prover->worker.counts) ? MOST_TREE_EIGHTHS : LEAST_TREE_EIGHTHS);
    heuristic_init(&prover->worker.heuristic, &prover->start);
    for (int i = 0; i < prover->helper_count; i++)
        heuristic_init(&prover->helpers[i].worker.heuristic, &prover->start);
}

bool prover_set_helpers(Prover *prover, int count) {
    if (count == prover->helper_count)
        return true;
    free(prover->helpers);
    free(prover->busy);
    prover->helper_count = 0;
    prover->helpers = NULL;
    prover->busy = NULL;
    if (count == 0)
        return true;
    ProofHelper *helpers = calloc((size_t)count, sizeof(ProofHelper));
    BusyTable *busy = calloc(1, sizeof(BusyTable));
    if (!helpers || !busy) {
        free(helpers);
        free(busy);
        return false;
    }
    prover->helper_count = count;
    prover->helpers = helpers;
    prover->busy = busy;
    for (int i = 0; i < count; i++)
        heuristic_init(&helpers[i].worker.heuristic, &prover->start);
    return true;
}

static bool job_is_over(void *context) {
    const ProofThreads *threads = context;
    return atomic_load(&threads->is_over);
}

static void *help(void *context) {
    ProofHelper *helper = context;
    helper->threads->job(helper->threads->context, &helper->worker, &helper->budget, false);
    return NULL;
}

// Returns how many the system let it start.
static int start_helpers(Prover *prover, ProofThreads *threads, uint64_t nodes) {
    int started = 0;
    for (; started < prover->helper_count; started++) {
        ProofHelper *helper = &prover->helpers[started];
        helper->threads = threads;
        helper->budget = budget_start((Limits){nodes, NO_LIMIT}, job_is_over, threads);
        counts_copy(&helper->worker.counts, &prover->worker.counts);
        if (!thread_start(&helper->thread, help, helper))
            break;
    }
    return started;
}

void prover_run(Prover *prover, ProofJob *job, void *context, Budget *budget) {
    Limits limits = budget->limits;
    uint64_t share = (limits.nodes - budget->nodes) / (uint64_t)(prover->helper_count + 1);
    if (prover->helper_count == 0 || budget->spent || share < LEAST_SHARED_NODES) {
        job(context, &prover->worker, budget, true);
        return;
    }
    ProofThreads threads = {.job = job, .context = context};
    prover->table->is_shared = true;
    int started = start_helpers(prover, &threads, share);
    budget_allow(budget, limits, share);
    job(context, &prover->worker, budget, true);
    atomic_store(&threads.is_over, true);
    for (int i = 0; i < started; i++) {
        thread_join(prover->helpers[i].thread);
        budget->nodes += prover->helpers[i].budget.nodes;
    }
    prover->table->is_shared = false;
    budget_set_limits(budget, limits);
}
