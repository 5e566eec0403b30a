#include "search/iterate.h"

#include <stdlib.h>

#include "base/thread.h"
#include "search/alphabeta.h"
#include "search/tactics.h"

enum { ASPIRATION_DEPTH = 4, ASPIRATION_WINDOW = 18 }; // from this depth on, so far to either side
enum { OPENING_MARKS = 4, OPENING_NOISE = 60 };

static int spot_of(const Worker *worker, const RootMove *move) {
    return spot_of_move(worker->position.shape, move->ranked.cell);
}

void iterate_init(Worker *worker, Root *root, const Board *board, const Query *query, uint64_t seed,
                  TranspositionTable *table, Budget *budget) {
    alphabeta_init(worker, board, seed, table, budget);
    if (query->is_for_play && board->marks < OPENING_MARKS)
        worker->noise = OPENING_NOISE;
    root_init(root, board, &worker->position, query, seed);
}

void iterate_estimate(Worker *worker, Root *root) {
    Position *position = &worker->position;
    for (int i = 0; i < root_pv_count(root); i++) {
        RootMove *move = root->order[i];
        if (move->estimate != UNSCORED)
            continue;
        position_play(position, spot_of(worker, move));
        int verdict = tactics_verdict(position);
        move->estimate = verdict != UNDECIDED ? -verdict : -position_evaluate(position);
        position_undo(position);
    }
    root_sort(root);
}

// Puts the move that alpha-beta just preferred first in order[from..to), and returns it. The others
// lose their estimates, since it is known only that they are worse.
static RootMove *adopt_best_move(const Worker *worker, Root *root, int from, int to, int score) {
    Shape shape = worker->position.shape;
    const Variation *pv = &worker->pv[0];
    RootMove *move = root_find(root, spot_move(shape, pv->spots[0]));
    if (score <= -SURE_WIN && root->is_for_play) {
        move = root->order[from]; // all lose, and this one's refutation was the hardest to find
    } else if (!move->is_traced && pv->length > 1) { // one that fails high keeps its old line
        move->ranked.length = pv->length < MAX_LINE_PLIES ? pv->length : MAX_LINE_PLIES;
        for (int i = 0; i < move->ranked.length; i++)
            move->ranked.line[i] = (int16_t)spot_move(shape, pv->spots[i]);
    }
    for (int i = to - 1, place = i; i >= from; i--) {
        root->order[i]->estimate = UNSCORED;
        if (root->order[i] != move)
            root->order[place--] = root->order[i];
    }
    move->estimate = score;
    return root->order[from] = move;
}

// Finds the best of order[from..to). It tries an aspiration window round the last estimate first,
// and widens the side on which that fails.
static void aspiration_search(Worker *worker, Root *root, int from, int to) {
    int depth = root->depth + 1;
    RootMove *first = root->order[from];
    if (first->estimate >= SURE_WIN)
        return;
    SpotSet others = {0};
    for (int i = from; i < to; i++)
        spots_add(&others, spot_of(worker, root->order[i]));
    int margin = depth < ASPIRATION_DEPTH ? 2 * WIN_SCORE : ASPIRATION_WINDOW;
    int alpha = first->estimate - margin;
    int beta = first->estimate + margin;
    for (;;) {
        alpha = alpha < -MAX_EVALUATION ? -WIN_SCORE : alpha;
        beta = beta > MAX_EVALUATION ? WIN_SCORE : beta;
        int score = alphabeta(worker, spot_of(worker, first), &others, depth, alpha, beta);
        // A score above the window may be far too high, since pruning saw only that it was enough.
        int estimate = score > beta && score < SURE_WIN ? beta : score;
        if (worker->pv[0].length > 0)
            first = adopt_best_move(worker, root, from, to, estimate);
        if (worker->budget->spent || score >= SURE_WIN || (score > alpha && score < beta))
            return;
        margin *= 2;
        if (score <= alpha) {
            first->estimate = alpha; // in case the budget ends before the next try does
            alpha = score - margin;
        } else {
            beta = score + margin;
        }
    }
}

// Alpha-beta tries only the likely runs of fours for the side to move at the root.
static void search_root_vcf(Worker *worker, Root *root) {
    Position *position = &worker->position;
    if (position_count(position, SIDE_X, THREAT_FIVE) ||
        position_count(position, SIDE_O, THREAT_FIVE))
        return;
    VcfResult vcf = vcf_full(position, worker->table, worker->budget);
    RootMove *move =
        vcf.score == UNDECIDED ? NULL : root_find(root, spot_cell(position->shape, vcf.first));
    if (move) {
        move->estimate = vcf.score;
        root_sort(root);
    }
}

// MultiPV: each PV move but the last is searched alone, and the last against all the other open
// moves. If the winner of that then sorts higher, another move is last, and is searched likewise.
void iterate_deepen(Worker *worker, Root *root) {
    if (root->depth == 0)
        search_root_vcf(worker, root);
    int last = root_pv_count(root) - 1;
    for (int i = 0; i < last && !worker->budget->spent; i++)
        aspiration_search(worker, root, i, i + 1);
    root_sort(root);
    for (int round = 0; round <= last && !worker->budget->spent; round++) {
        aspiration_search(worker, root, last, root->open);
        const RootMove *winner = root->order[last];
        root_sort(root);
        if (root->order[last] == winner || root->open == last + 1)
            break;
    }
    root->depth += !worker->budget->spent;
}

bool iterate_has_work(const Worker *worker, const Root *root) {
    if (root->depth >= MAX_DEPTH || root->depth > 2 * worker->position.free_count)
        return false;
    for (int i = 0; i < root_pv_count(root); i++) {
        int estimate = root->order[i]->estimate;
        if (abs(estimate) < SURE_WIN || estimate == UNSCORED || root->depth == 0)
            return true;
    }
    return false;
}

struct SmpThread {
    SmpPool *pool;
    Thread thread;
    Budget budget;
    Root root;
    Worker worker;
};

static bool should_stop(void *context) {
    const SmpPool *pool = context;
    return atomic_load(&pool->stop);
}

static void *run_thread(void *context) {
    SmpThread *thread = context;
    SmpPool *pool = thread->pool;
    Worker *worker = &thread->worker;
    Root *root = &thread->root;
    uint64_t seed = (uint64_t)(thread - pool->threads) + 1;
    thread->budget = budget_start((Limits){NO_LIMIT, NO_LIMIT}, should_stop, pool);
    iterate_init(worker, root, pool->board, pool->query, scramble(seed), pool->table,
                 &thread->budget);
    iterate_estimate(worker, root);
    while (!thread->budget.spent && iterate_has_work(worker, root))
        iterate_deepen(worker, root);
    return NULL;
}

bool smp_reserve(SmpPool *pool, int count) {
    if (count == pool->count)
        return true;
    SmpThread *threads = count ? calloc((size_t)count, sizeof(SmpThread)) : NULL;
    if (count && !threads)
        return false;
    free(pool->threads);
    pool->threads = threads;
    pool->count = count;
    return true;
}

void smp_start(SmpPool *pool, const Board *board, const Query *query, TranspositionTable *table) {
    pool->board = board;
    pool->query = query;
    pool->table = table;
    atomic_store(&pool->stop, false);
    for (; pool->running < pool->count; pool->running++) {
        SmpThread *thread = &pool->threads[pool->running];
        thread->pool = pool;
        if (!thread_start(&thread->thread, run_thread, thread))
            break;
    }
}

uint64_t smp_stop(SmpPool *pool, Root *root) {
    atomic_store(&pool->stop, true);
    Root *voters[MAX_THREADS] = {root};
    int count = 1;
    uint64_t nodes = 0;
    while (pool->running > 0) {
        SmpThread *thread = &pool->threads[--pool->running];
        thread_join(thread->thread);
        nodes += thread->budget.nodes;
        voters[count++] = &thread->root;
    }
    root_vote(voters, count);
    return nodes;
}
