#include "search/iterate.h"

#include <stdlib.h>

#include "search/parameters.h"
#include "search/vcf.h"

enum { MAX_DEPTH = 60, FIRST_NARROW_DEPTH = 4 };

typedef struct {
    Worker *worker;
    Root *root;
    int depth;
    bool is_for_play;
} Iteration;

static int spot_of(const Worker *worker, const RootMove *move) {
    return spot_of_cell(worker->position.shape, move->ranked.cell);
}

void iterate_glance(Worker *worker, Root *root) {
    Position *position = &worker->position;
    for (int i = 0; i < root_favourites(root); i++) {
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

// Makes the move that the search just preferred the only one with an estimate in order[from..to).
static RootMove *adopt(const Iteration *iteration, int from, int to, int score) {
    Root *root = iteration->root;
    Shape shape = iteration->worker->position.shape;
    const Variation *pv = &iteration->worker->pv[0];
    RootMove *move = root_find(root, spot_cell(shape, pv->spots[0]));
    // A move that fails high comes with no line, so it keeps the one that it had.
    if (score <= -SURE_WIN && iteration->is_for_play) {
        move = root->order[from];
    } else if (!move->is_traced && pv->length > 1) {
        move->ranked.length = pv->length < MAX_LINE_PLIES ? pv->length : MAX_LINE_PLIES;
        for (int i = 0; i < move->ranked.length; i++)
            move->ranked.line[i] = (int16_t)spot_cell(shape, pv->spots[i]);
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
static void search_among(const Iteration *iteration, int from, int to) {
    Worker *worker = iteration->worker;
    RootMove *first = iteration->root->order[from];
    if (first->estimate >= SURE_WIN)
        return;
    SpotSet others = {0};
    for (int i = from; i < to; i++)
        spots_add(&others, spot_of(worker, iteration->root->order[i]));
    int margin = iteration->depth < FIRST_NARROW_DEPTH ? 2 * WIN_SCORE : ASPIRATION_WINDOW;
    int alpha = first->estimate - margin;
    int beta = first->estimate + margin;
    for (;;) {
        alpha = alpha < -MAX_EVALUATION ? -WIN_SCORE : alpha;
        beta = beta > MAX_EVALUATION ? WIN_SCORE : beta;
        int score =
            alphabeta(worker, spot_of(worker, first), &others, iteration->depth, alpha, beta);
        if (worker->pv[0].length > 0)
            first = adopt(iteration, from, to, score);
        if (worker->budget->spent || score >= SURE_WIN || (score > alpha && score < beta))
            return;
        margin *= 2;
        if (score <= alpha)
            alpha = score - margin;
        else
            beta = score + margin;
    }
}

// The passes of alpha-beta try only the likely runs of fours for the mover.
static void look_for_fours(Worker *worker, Root *root) {
    Position *position = &worker->position;
    if (position_count(position, SIDE_X, THREAT_FIVE) ||
        position_count(position, SIDE_O, THREAT_FIVE))
        return;
    Run run = vcf_full(position, worker->table, worker->budget);
    RootMove *move =
        run.score == UNDECIDED ? NULL : root_find(root, spot_cell(position->shape, run.first));
    if (move) {
        move->estimate = run.score;
        root_sort(root);
    }
}

// The last favourite defends its place against all the other moves. One that takes it and then
// rises further leaves the place open to a new challenge.
void iterate_deepen(Worker *worker, Root *root, bool is_for_play) {
    Iteration iteration = {worker, root, root->depth + 1, is_for_play};
    bool is_opening = is_for_play && worker->position.board.marks < OPENING_MARKS;
    worker->whim = is_opening ? OPENING_WHIM : 0;
    if (root->depth == 0)
        look_for_fours(worker, root);
    int last = root_favourites(root) - 1;
    for (int i = 0; i < last && !worker->budget->spent; i++)
        search_among(&iteration, i, i + 1);
    root_sort(root);
    for (int challenges = 0; challenges <= last && !worker->budget->spent; challenges++) {
        search_among(&iteration, last, root->open);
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
    for (int i = 0; i < root_favourites(root); i++) {
        int estimate = root->order[i]->estimate;
        if (abs(estimate) < SURE_WIN || estimate == UNSCORED || root->depth == 0)
            return true;
    }
    return false;
}
