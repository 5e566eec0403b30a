#include "search/helpers.h"

#include <stdlib.h>

#include "base/thread.h"
#include "search/iterate.h"

struct Helper {
    Helpers *team;
    Thread thread;
    Budget budget;
    Root root;
    Worker worker;
};

static bool is_told_to_stop(void *context) {
    const Helpers *team = context;
    return atomic_load(&team->stop);
}

static void *help(void *context) {
    Helper *helper = context;
    Helpers *team = helper->team;
    Worker *worker = &helper->worker;
    Root *root = &helper->root;
    uint64_t seed = (uint64_t)(helper - team->each) + 1;
    helper->budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, is_told_to_stop, team);
    alphabeta_init(worker, team->board, scramble(seed), team->table, &helper->budget);
    root_init(root, team->board, &worker->position, team->query, seed);
    iterate_glance(worker, root);
    while (!helper->budget.spent && iterate_has_work(worker, root))
        iterate_deepen(worker, root, team->query->is_for_play);
    return NULL;
}

bool helpers_reserve(Helpers *helpers, int count) {
    if (count == helpers->count)
        return true;
    Helper *each = count ? calloc((size_t)count, sizeof(Helper)) : NULL;
    if (count && !each)
        return false;
    free(helpers->each);
    helpers->each = each;
    helpers->count = count;
    return true;
}

void helpers_start(Helpers *helpers, const Board *board, const Query *query,
                   TranspositionTable *table) {
    helpers->board = board;
    helpers->query = query;
    helpers->table = table;
    atomic_store(&helpers->stop, false);
    for (; helpers->running < helpers->count; helpers->running++) {
        Helper *helper = &helpers->each[helpers->running];
        helper->team = helpers;
        if (!thread_start(&helper->thread, help, helper))
            break;
    }
}

uint64_t helpers_stop(Helpers *helpers) {
    atomic_store(&helpers->stop, true);
    uint64_t nodes = 0;
    while (helpers->running > 0) {
        Helper *helper = &helpers->each[--helpers->running];
        thread_join(helper->thread);
        nodes += helper->budget.nodes;
    }
    return nodes;
}
