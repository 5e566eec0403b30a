#include "search/heuristic/alphabeta.h"

#include <stdlib.h>
#include <string.h>

#include "search/heuristic/candidates.h"
#include "search/heuristic/fours.h"

// Depths are in sixteenths of a ply. Scores and urges are in the units of weights.h.
enum {
    PLY = 16,
    DEFENCE_DEPTH = PLY / 2, // forced lines are narrow, so they are followed further
    PASS_DEPTH = 3 * PLY,
    FALL_PER_PLY = 70, // the most that a score is expected to fall
    // How far down the order a node goes: by count, and by shortfall from the top urge
    LEAST_TRIED = 4,
    TRIED_PER_TWO_PLIES = 3,
    LEAST_SHORTFALL = 250,
    SHORTFALL_PER_PLY = 60,
    SHORTFALL_PER_SIXTEENTH = 25, // of depth taken off a late move
    // Urge earned by being the best move elsewhere
    HISTORY_URGE = 150,
    FULL_HISTORY = 4096,
};

typedef enum { AT_LEAST = 1, AT_MOST = 2, EXACTLY = AT_LEAST | AT_MOST } Bound;

// What the table holds. Wins count their plies from the position itself.
typedef struct {
    int score, depth, move;
    Bound bound;
} Memo;

// One position being searched.
typedef struct {
    int depth, alpha, beta;
    bool is_principal, is_forced;
    int tried, best_score, best_move;
} Node;

static int search_node(Search *search, int depth, int alpha, int beta);

static int shift_win(int score, int plies) {
    if (abs(score) < SURE_WIN)
        return score;
    return score > 0 ? score + plies : score - plies;
}

static Memo recall(const Search *search) {
    uint64_t data;
    if (!table_find(search->table, position_now(&search->position)->key, &data))
        return (Memo){.move = NO_SPOT};
    return (Memo){
        .score = shift_win((int)(data & 0xFFFF) - WIN_SCORE, -search->position.ply),
        .depth = (int)(data >> 16 & 0xFFFF),
        .move = (int)(data >> 32 & 0xFFFF),
        .bound = (Bound)(data >> 48),
    };
}

static void remember(Search *search, Memo memo) {
    int score = shift_win(memo.score, search->position.ply) + WIN_SCORE;
    uint64_t data = (uint64_t)score | (uint64_t)memo.depth << 16 | (uint64_t)memo.move << 32 |
                    (uint64_t)memo.bound << 48;
    table_store(search->table, position_now(&search->position)->key, data,
                (unsigned)memo.depth / PLY);
}

static bool settles(Memo memo, const Node *node) {
    bool deep_enough =
        (memo.depth >= node->depth && !node->is_principal) || abs(memo.score) >= SURE_WIN;
    return deep_enough && memo.bound & (memo.score >= node->beta    ? AT_LEAST
                                        : memo.score <= node->alpha ? AT_MOST
                                                                    : 0);
}

static int score_leaf(Search *search, int evaluation, int beta) {
    if (evaluation >= beta)
        return evaluation;
    int win = fours_likely_run(&search->position, search->budget).score;
    return win != UNDECIDED ? win : evaluation;
}

static int score_move(Search *search, int spot, int depth, int alpha, int beta) {
    position_play(&search->position, spot);
    int score = -search_node(search, depth, -beta, -alpha);
    position_undo(&search->position);
    return score;
}

// Four times the base-2 logarithm, near enough.
static int log_quarters(int number) {
    int whole = 31 - __builtin_clz((unsigned)number);
    return 4 * whole + ((number << 2 >> whole) & 3);
}

// The later a move comes and the less urgent it is, the less deep it is searched at first.
static int reduction_for(const Node *node, int shortfall) {
    int reduction = log_quarters(node->depth / PLY + 1) * log_quarters(node->tried + 1) * 3 / 8 +
                    shortfall / SHORTFALL_PER_SIXTEENTH - (node->is_principal ? PLY : 0);
    return reduction > 0 ? reduction : 0;
}

// A node that is lost so far tries every move, so that a loss is not an oversight.
static bool is_hopeless(const Node *node, int shortfall) {
    return node->best_score > -SURE_WIN &&
           (node->tried >= LEAST_TRIED + node->depth * TRIED_PER_TWO_PLIES / (2 * PLY) ||
            shortfall > LEAST_SHORTFALL + node->depth * SHORTFALL_PER_PLY / PLY);
}

// Searches one move and returns whether the node needs no more.
static bool try_move(Search *search, Node *node, int spot, int shortfall) {
    const Position *position = &search->position;
    bool four = position_threat(position, position->turn, spot) >= THREAT_FOUR;
    int depth = node->depth - (node->is_forced && !four ? DEFENCE_DEPTH : PLY);
    int alpha = node->alpha;
    int score = alpha + 1;
    if (node->tried > 0) {
        int reduction = depth > 0 ? reduction_for(node, shortfall) : 0;
        score = score_move(search, spot, depth - reduction, alpha, alpha + 1);
        if (score > alpha && reduction > 0 && score < SURE_WIN)
            score = score_move(search, spot, depth, alpha, alpha + 1);
    }
    if (node->tried++ == 0 || (score > alpha && score < node->beta))
        score = score_move(search, spot, depth, alpha, node->beta);
    if (search->budget->spent)
        return true;
    if (score > node->best_score)
        node->best_score = score;
    if (score > alpha) {
        node->alpha = score;
        node->best_move = spot;
        if (position->ply == 0 && score > -SURE_WIN)
            search->best_move = spot;
    }
    return score >= node->beta || score >= SURE_WIN;
}

// Goes `pull` 256ths of the way to plus or minus FULL_HISTORY, so that old lessons fade.
static void nudge(int16_t *history, int pull) {
    *history = (int16_t)(*history + pull * FULL_HISTORY / 256 - *history * abs(pull) / 256);
}

static void learn_from_cutoff(Search *search, const Candidates *moves, int index, int depth) {
    enum { LEAST_PULL = 2, MOST_PULL = 64 };
    int16_t *history = search->history[search->position.turn];
    int pull = LEAST_PULL + depth / 4 < MOST_PULL ? LEAST_PULL + depth / 4 : MOST_PULL;
    for (int i = 0; i <= index; i++)
        nudge(&history[moves->spots[i]], i == index ? pull : -pull);
}

static void add_learned_urges(const Search *search, Candidates *moves) {
    const int16_t *history = search->history[search->position.turn];
    for (int i = 0; i < moves->count; i++)
        moves->urges[i] =
            (int16_t)(moves->urges[i] + history[moves->spots[i]] * HISTORY_URGE / FULL_HISTORY);
}

static void try_moves(Search *search, Node *node, int first) {
    if (first != NO_SPOT && try_move(search, node, first, 0))
        return;
    Candidates moves;
    candidates_list(&search->position, &moves);
    if (moves.count == 0 && !moves.are_defences)
        node->best_score = 0;
    add_learned_urges(search, &moves);
    while (moves.taken < moves.count) {
        int i = candidates_take(&moves);
        int shortfall = moves.urges[0] - moves.urges[i];
        if (search->position.ply > 0 && is_hopeless(node, shortfall))
            return;
        if (moves.spots[i] != first && try_move(search, node, moves.spots[i], shortfall)) {
            learn_from_cutoff(search, &moves, i, node->depth);
            return;
        }
    }
}

static int expand(Search *search, Node *node, int first) {
    int alpha = node->alpha;
    // Without a defence, the waiter's win takes at most this long.
    node->best_score = -WIN_SCORE + search->position.ply + 4;
    node->best_move = first;
    try_moves(search, node, first);
    Bound bound = node->best_score <= alpha ? AT_MOST : EXACTLY;
    if (node->best_score >= node->beta)
        bound = AT_LEAST;
    if (!search->budget->spent)
        remember(search, (Memo){node->best_score, node->depth, node->best_move, bound});
    return node->best_score;
}

// Returns whether the node lies so far above its window that `score` can stand for a search.
static bool is_foregone(Search *search, const Node *node, int evaluation, int *score) {
    if (node->is_principal || node->is_forced || abs(node->beta) >= SURE_WIN ||
        evaluation < node->beta)
        return false;
    *score = evaluation;
    if (evaluation - FALL_PER_PLY * node->depth / PLY >= node->beta)
        return true;
    if (position_past_move(&search->position, 1) == NO_SPOT)
        return false;
    // A move is never worse than a pass. A win after one would have the wrong length.
    int depth = node->depth - PASS_DEPTH - node->depth / 4;
    int after_pass = score_move(search, NO_SPOT, depth, node->alpha, node->beta);
    *score = after_pass < SURE_WIN ? after_pass : node->beta;
    return after_pass >= node->beta;
}

static Node node_for(const Search *search, int depth, int alpha, int beta) {
    return (Node){.depth = depth,
                  .alpha = alpha,
                  .beta = beta,
                  .is_principal = beta - alpha > 1,
                  .is_forced = is_under_threat(&search->position)};
}

static int search_node(Search *search, int depth, int alpha, int beta) {
    Position *position = &search->position;
    if (!budget_spend(search->budget, 1) || position->free_count == 0)
        return 0;
    int score = tactics_verdict(position);
    if (score != UNDECIDED)
        return score;
    if (position->ply == MAX_PLY)
        return position_evaluate(position);
    Side waiter = opponent(position->turn);
    if (position_count(position, waiter, THREAT_FIVE) > 0)
        return score_move(search, position_find(position, waiter, THREAT_FIVE), depth, alpha, beta);
    int evaluation = position_evaluate(position);
    if (depth <= 0)
        return score_leaf(search, evaluation, beta);

    Node node = node_for(search, depth, alpha, beta);
    Memo memo = recall(search);
    if (settles(memo, &node))
        return memo.score;
    if (node.is_principal && position->ply == 1) { // a move about to be chosen
        score = fours_any_run(position, search->table, search->budget).score;
        if (score != UNDECIDED)
            return score;
    }
    if (abs(memo.score) < SURE_WIN && memo.bound & (memo.score > evaluation ? AT_LEAST : AT_MOST))
        evaluation = memo.score; // even a shallow search knows more than the patterns do
    if (is_foregone(search, &node, evaluation, &score))
        return score;
    return expand(search, &node, memo.move);
}

void alphabeta_init(Search *search, const Board *board, Table *table, Budget *budget) {
    position_init(&search->position, board);
    search->table = table;
    search->budget = budget;
    memset(search->history, 0, sizeof search->history);
    table_clear(table);
}

int alphabeta(Search *search, int plies, int alpha, int beta) {
    Node node = node_for(search, plies * PLY, alpha, beta);
    return expand(search, &node, search->best_move);
}
