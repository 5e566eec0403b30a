#include "search/alphabeta.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "search/candidates.h"
#include "search/parameters.h"
#include "search/vcf.h"

enum { FULL_HISTORY = 4096 };

// One position being searched.
typedef struct {
    int depth, alpha, beta;
    bool is_pv, is_forced;
    int evaluation;
    int tried, best_score, best_move;
} Node;

static int search_node(Worker *worker, int depth, int alpha, int beta);

static int shift_win(int score, int plies) {
    if (abs(score) < SURE_WIN)
        return score;
    return score > 0 ? score + plies : score - plies;
}

// In the table, a win counts its plies from the position itself.
static Transposition probe(const Worker *worker) {
    Transposition entry = {.move = NO_SPOT};
    if (transpositions_probe(worker->table, position_now(&worker->position)->key, &entry))
        entry.score = shift_win(entry.score, -worker->position.ply);
    return entry;
}

static void store(Worker *worker, Transposition entry) {
    entry.score = shift_win(entry.score, worker->position.ply);
    transpositions_store(worker->table, position_now(&worker->position)->key, entry);
}

// Makes the move, and what the search after it expects, this ply's principal variation.
static void update_pv(Worker *worker, int spot) {
    Variation *pv = &worker->pv[worker->position.ply];
    pv->spots[0] = (int16_t)spot;
    pv->length = pv[1].length + 1;
    memcpy(pv->spots + 1, pv[1].spots, (size_t)pv[1].length * sizeof *pv->spots);
}

static bool settles(Transposition entry, const Node *node) {
    bool deep_enough = (entry.depth >= node->depth && !node->is_pv) || abs(entry.score) >= SURE_WIN;
    return deep_enough && entry.bound & (entry.score >= node->beta    ? AT_LEAST
                                         : entry.score <= node->alpha ? AT_MOST
                                                                      : 0);
}

// A run of fours may lift a leaf's score. Elo: 13 +- 22 at 30 ms a move, with the SPRT undecided.
static int score_leaf(Worker *worker, int evaluation, int beta) {
    if (evaluation >= beta)
        return evaluation;
    int win = vcf_likely(&worker->position, worker->budget).score;
    return win != UNDECIDED ? win : evaluation;
}

static int score_move(Worker *worker, int spot, int depth, int alpha, int beta) {
    if (depth > 0)
        transpositions_prefetch(worker->table, position_key_after(&worker->position, spot));
    position_play(&worker->position, spot);
    int score = -search_node(worker, depth, -beta, -alpha);
    position_undo(&worker->position);
    return score;
}

static int shift_estimate(int score, int points) {
    return abs(score) < SURE_WIN ? score + points : score;
}

static int score_with_whim(Worker *worker, int spot, int depth, int alpha, int beta) {
    if (worker->position.ply > 0 || worker->whim == 0)
        return score_move(worker, spot, depth, alpha, beta);
    int whim = (int)(scramble(worker->lot + (uint64_t)spot) % (uint64_t)worker->whim);
    int score =
        score_move(worker, spot, depth, shift_estimate(alpha, -whim), shift_estimate(beta, -whim));
    return shift_estimate(score, whim);
}

// Four times the base-2 logarithm, near enough.
static int log_quarters(int number) {
    int whole = 31 - __builtin_clz((unsigned)number);
    return 4 * whole + ((number << 2 >> whole) & 3);
}

// Late move reduction: a move is searched less deep at first if it comes late, if its policy falls
// short of the best, or if the node looks unlikely to reach alpha.
static int reduction_for(const Node *node, int shortfall) {
    int lateness = log_quarters(node->depth / PLY + 1) * log_quarters(node->tried + 1);
    int deficit = clamp(node->alpha - node->evaluation, -MOST_DEFICIT, MOST_DEFICIT);
    int reduction = (lateness * REDUCTION_BY_LATENESS + shortfall * REDUCTION_BY_SHORTFALL +
                     deficit * REDUCTION_BY_DEFICIT) /
                        256 -
                    (node->is_pv ? PV_RELIEF : 0);
    return reduction > 0 ? reduction : 0;
}

// Pruning by move count and by policy. A node that is lost so far tries every move, so that a loss
// is not an oversight.
static bool is_hopeless(const Node *node, int shortfall) {
    return node->best_score > -SURE_WIN &&
           (node->tried >= (LEAST_TRIED + node->depth * TRIED_PER_PLY / PLY) / 16 ||
            shortfall > LEAST_SHORTFALL + node->depth * SHORTFALL_PER_PLY / PLY);
}

// Searches one move and returns whether the node needs no more.
static bool try_move(Worker *worker, Node *node, int spot, int shortfall) {
    const Position *position = &worker->position;
    bool four = position_threat(position, position->turn, spot) >= THREAT_FOUR;
    int depth = node->depth - (node->is_forced && !four ? DEFENCE_DEPTH : PLY);
    int alpha = node->alpha;
    int score = alpha + 1;
    if (node->tried > 0) {
        int reduction = depth > 0 ? reduction_for(node, shortfall) : 0;
        score = score_with_whim(worker, spot, depth - reduction, alpha, alpha + 1);
        if (score > alpha && reduction > 0 && score < SURE_WIN)
            score = score_with_whim(worker, spot, depth, alpha, alpha + 1);
    }
    if (node->tried++ == 0 || (score > alpha && score < node->beta))
        score = score_with_whim(worker, spot, depth, alpha, node->beta);
    if (worker->budget->spent)
        return true;
    if (score > node->best_score)
        node->best_score = score;
    if (score > alpha) {
        node->alpha = score;
        node->best_move = spot;
        if (node->is_pv)
            update_pv(worker, spot);
    }
    return score >= node->beta || score >= SURE_WIN;
}

// Goes `pull` 256ths of the way to plus or minus FULL_HISTORY, so that old lessons fade.
static void nudge(int16_t *history, int pull) {
    *history = (int16_t)(*history + pull * FULL_HISTORY / 256 - *history * abs(pull) / 256);
}

static void learn_from_cutoff(Worker *worker, const Candidates *moves, int index, int depth) {
    enum { LEAST_PULL = 2, MOST_PULL = 64 };
    int16_t *history = worker->history[worker->position.turn];
    int pull = LEAST_PULL + depth / 4 < MOST_PULL ? LEAST_PULL + depth / 4 : MOST_PULL;
    for (int i = 0; i <= index; i++)
        nudge(&history[moves->spots[i]], i == index ? pull : -pull);
    worker->killers[worker->position.ply] = moves->spots[index];
}

static void add_learned_policy(const Worker *worker, Candidates *moves) {
    const int16_t *history = worker->history[worker->position.turn];
    int killer = worker->killers[worker->position.ply];
    for (int i = 0; i < moves->count; i++) {
        int spot = moves->spots[i];
        int bonus =
            history[spot] * HISTORY_POLICY / FULL_HISTORY + (spot == killer) * KILLER_POLICY;
        moves->policy[i] = (int16_t)(moves->policy[i] + bonus);
    }
}

static void try_moves(Worker *worker, Node *node, int first) {
    if (first != NO_SPOT && try_move(worker, node, first, 0))
        return;
    Candidates moves;
    candidates_list(&worker->position, &moves);
    if (moves.count == 0 && !moves.are_defences)
        node->best_score = 0;
    add_learned_policy(worker, &moves);
    while (moves.taken < moves.count) {
        int i = candidates_take(&moves);
        int shortfall = moves.policy[0] - moves.policy[i];
        if (is_hopeless(node, shortfall))
            return;
        if (moves.spots[i] != first && try_move(worker, node, moves.spots[i], shortfall)) {
            learn_from_cutoff(worker, &moves, i, node->depth);
            return;
        }
    }
}

static int expand(Worker *worker, Node *node, int first) {
    int alpha = node->alpha;
    // Without a defence, the waiter's win takes at most this long.
    node->best_score = -WIN_SCORE + worker->position.ply + 4;
    node->best_move = first;
    try_moves(worker, node, first);
    Bound bound = node->best_score <= alpha ? AT_MOST : EXACTLY;
    if (node->best_score >= node->beta)
        bound = AT_LEAST;
    if (!worker->budget->spent)
        store(worker, (Transposition){node->best_score, node->depth, node->best_move, bound});
    return node->best_score;
}

// Futility pruning: the node lies so far above its window that no search would bring it down.
static bool is_foregone(const Node *node) {
    int margin = LEAST_FUTILITY + FUTILITY_PER_PLY * node->depth / PLY;
    return !node->is_forced && node->evaluation - margin >= node->beta;
}

// Razoring: it lies so far below that only a run of fours could save it.
static bool is_forlorn(const Node *node) {
    return node->evaluation + LEAST_RAZOR + RAZOR_PER_PLY * node->depth / PLY < node->alpha;
}

// A move from the table may be another position's, whose key is the same.
static int usable_move(const Position *position, int spot) {
    return spot != NO_SPOT && position->patterns[spot] && position_allows(position, spot) ? spot
                                                                                          : NO_SPOT;
}

static Node node_for(const Worker *worker, int depth, int alpha, int beta) {
    return (Node){.depth = depth,
                  .alpha = alpha,
                  .beta = beta,
                  .is_pv = beta - alpha > 1,
                  .is_forced = is_under_threat(&worker->position)};
}

// For a position in which neither side has a four to finish.
static int search_inner_node(Worker *worker, Node node) {
    Position *position = &worker->position;
    Transposition entry = probe(worker);
    if (settles(entry, &node))
        return entry.score;
    if (node.is_pv && position->ply == 1) { // a move about to be chosen
        int win = vcf_full(position, worker->table, worker->budget).score;
        if (win != UNDECIDED)
            return win;
    }
    node.evaluation = position_evaluate(position);
    if (abs(entry.score) < SURE_WIN &&
        entry.bound & (entry.score > node.evaluation ? AT_LEAST : AT_MOST))
        node.evaluation = entry.score; // even a shallow search knows more than the network does
    if (!node.is_pv && abs(node.beta) < SURE_WIN && (is_foregone(&node) || is_forlorn(&node)))
        return score_leaf(worker, node.evaluation, node.beta);
    int first = usable_move(position, entry.move);
    // Internal iterative reduction: with no move from the table, a shallower search finds one.
    if (first == NO_SPOT && node.depth > LEAST_REDUCED_DEPTH)
        node.depth -= NO_MOVE_REDUCTION;
    return expand(worker, &node, first);
}

static int search_node(Worker *worker, int depth, int alpha, int beta) {
    Position *position = &worker->position;
    worker->pv[position->ply].length = 0;
    if (!budget_spend(worker->budget, 1) || position->free_count == 0)
        return 0;
    int score = tactics_verdict(position);
    if (score != UNDECIDED)
        return score;
    if (position->ply == MAX_PLY)
        return position_evaluate(position);
    Side waiter = opponent(position->turn);
    if (position_count(position, waiter, THREAT_FIVE) > 0) {
        int block = position_find(position, waiter, THREAT_FIVE);
        score = score_move(worker, block, depth, alpha, beta);
        update_pv(worker, block);
        return score;
    }
    if (depth <= 0)
        return score_leaf(worker, position_evaluate(position), beta);
    return search_inner_node(worker, node_for(worker, depth, alpha, beta));
}

void alphabeta_init(Worker *worker, const Board *board, uint64_t seed, TranspositionTable *table,
                    Budget *budget) {
    position_init(&worker->position, board);
    worker->table = table;
    worker->budget = budget;
    for (int ply = 0; ply <= MAX_PLY; ply++)
        worker->killers[ply] = NO_SPOT;
    Random random = board_random(board, seed);
    worker->lot = random_next(&random);
    worker->whim = 0;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        for (int spot = 0; spot < MAX_SPOTS; spot++)
            worker->history[side][spot] = (int16_t)(random_next(&random) % SEEDED_HISTORY);
}

int alphabeta(Worker *worker, int first, const SpotSet *others, int plies, int alpha, int beta) {
    Node node = node_for(worker, plies * PLY, alpha, beta);
    node.is_pv = true;
    node.evaluation = alpha < -MAX_EVALUATION ? position_evaluate(&worker->position) : alpha;
    node.best_score = -WIN_SCORE;
    worker->pv[0].length = 0;
    if (try_move(worker, &node, first, 0))
        return node.best_score;
    Candidates moves;
    candidates_list_at_root(&worker->position, &moves);
    add_learned_policy(worker, &moves);
    while (moves.taken < moves.count) {
        int i = candidates_take(&moves);
        int spot = moves.spots[i];
        if (spot != first && spots_have(others, spot) &&
            try_move(worker, &node, spot, moves.policy[0] - moves.policy[i]))
            break;
    }
    return node.best_score;
}
