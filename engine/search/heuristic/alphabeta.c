#include "search/heuristic/alphabeta.h"

#include <stdlib.h>
#include <string.h>

#include "search/heuristic/candidates.h"
#include "search/heuristic/tactics.h"

enum {
    PLY = 16,
    DEFENCE_COST = 8,
    FOUR_COST = 16,
    DELAY_COST = 16,
    FUTILITY = 70,
    FUTILITY0 = 0,
    RAZOR = 150,
    RAZOR0 = 100,
    NULL_ON = 1,
    NULL_BASE = 48,
    NULL_DIV = 4,
    NULL_MARGIN = 0,
    COUNT0 = 4,
    COUNT1 = 24,
    GAP0 = 250,
    GAP1 = 60,
    LMR = 6,
    LMR_GAP = 4,
    LMR_PV = 16,
    LMR_CUT = 0,
    HISTORY_MAX = 150,
    KILLER = 100,
    COUNTER = 0,
    IIR = 16,
    QDEF = 0,
    TTEVAL = 1,
    VCF_ALL = 0,
    SINGULAR = 0,
    SMARGIN = 10,
    FORCED_FUT = 0,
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
    int win = tactics_run_of_fours(&search->position, search->budget);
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

static int reduction_for(const Node *node, int shortfall) {
    int reduction = log_quarters(node->depth / PLY + 1) * log_quarters(node->tried + 1) * LMR / 16 +
                    shortfall * LMR_GAP / 100 - (node->is_principal ? LMR_PV : 0);
    return reduction > 0 ? reduction : 0;
}

static bool is_hopeless(const Node *node, int shortfall) {
    return node->best_score > -SURE_WIN &&
           (node->tried >= COUNT0 + node->depth * COUNT1 / PLY / 16 ||
            shortfall > GAP0 + node->depth * GAP1 / PLY);
}

// Searches one move and returns whether the node needs no more.
static bool try_move(Search *search, Node *node, int spot, int shortfall) {
    const Position *position = &search->position;
    bool four = position_threat(position, position->turn, spot) >= THREAT_FOUR;
    int depth = node->depth - (four              ? (node->is_forced ? DELAY_COST : FOUR_COST)
                               : node->is_forced ? DEFENCE_COST
                                                 : PLY);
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

static void nudge(int16_t *history, int amount) {
    *history = (int16_t)(*history + amount * 16 - *history * abs(amount) / 256);
}

static void try_moves(Search *search, Node *node, int first) {
    const Position *position = &search->position;
    if (first != NO_SPOT && try_move(search, node, first, 0))
        return;
    int16_t *history = search->history[position->turn];
    int16_t *counter = &search->counters[position->turn][position_past_move(position, 1)];
    Candidates moves;
    candidates_list(position, &moves);
    if (moves.count == 0 && !moves.are_defences)
        node->best_score = 0;
    for (int i = 0; i < moves.count; i++)
        moves.urges[i] = (int16_t)(moves.urges[i] + history[moves.spots[i]] * HISTORY_MAX / 4096 +
                                   (moves.spots[i] == search->killers[position->ply] ? KILLER : 0) +
                                   (moves.spots[i] == *counter ? COUNTER : 0));
    while (moves.taken < moves.count) {
        int i = candidates_take(&moves);
        int shortfall = moves.urges[0] - moves.urges[i];
        if (position->ply > 0 && is_hopeless(node, shortfall))
            break;
        if (moves.spots[i] != first && try_move(search, node, moves.spots[i], shortfall)) {
            int amount = node->depth > 0 ? 2 + node->depth / 4 : 2;
            amount = amount > 64 ? 64 : amount;
            nudge(&history[moves.spots[i]], amount);
            for (int j = 0; j < i; j++)
                nudge(&history[moves.spots[j]], -amount);
            search->killers[position->ply] = moves.spots[i];
            *counter = moves.spots[i];
            break;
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
        remember(search, (Memo){node->best_score, node->depth > 0 ? node->depth : 0,
                                node->best_move, bound});
    return node->best_score;
}

static int search_node(Search *search, int depth, int alpha, int beta) {
    Position *position = &search->position;
    if (!budget_spend(search->budget, 1) || position->free_count == 0)
        return 0;
    int verdict = tactics_verdict(position);
    if (verdict != UNDECIDED)
        return verdict;
    if (position->ply == MAX_PLY)
        return position_evaluate(position);
    Side waiter = opponent(position->turn);
    if (position_count(position, waiter, THREAT_FIVE) > 0)
        return score_move(search, position_find(position, waiter, THREAT_FIVE), depth, alpha, beta);
    int evaluation = position_evaluate(position);
    Node node = {depth, alpha, beta, beta - alpha > 1, is_under_threat(position), 0, 0, 0};
    if (depth <= (node.is_forced ? -QDEF : 0))
        return score_leaf(search, evaluation, beta);
    Memo memo = recall(search);
    if (settles(memo, &node))
        return memo.score;
    if (TTEVAL && abs(memo.score) < SURE_WIN &&
        memo.bound & (memo.score > evaluation ? AT_LEAST : AT_MOST))
        evaluation = memo.score;
    if (!node.is_principal && abs(beta) < SURE_WIN && depth > 0) {
        if (evaluation + RAZOR0 + RAZOR * depth / PLY <= alpha)
            return score_leaf(search, evaluation, beta);
        if ((!node.is_forced || FORCED_FUT) &&
            evaluation - FUTILITY0 - (node.is_forced ? FORCED_FUT : 0) - FUTILITY * depth / PLY >=
                beta)
            return evaluation;
        if (NULL_ON && !node.is_forced && evaluation >= beta + NULL_MARGIN &&
            position_past_move(position, 1) != NO_SPOT) {
            int score =
                score_move(search, NO_SPOT, depth - NULL_BASE - depth / NULL_DIV, alpha, beta);
            if (score >= beta)
                return score < SURE_WIN ? score : beta;
        }
    }
    if (VCF_ALL && !memo.bound) {
        int win = tactics_run_of_fours(position, search->budget);
        if (win != UNDECIDED)
            return win;
    }
    if (memo.move == NO_SPOT && depth >= 4 * PLY)
        node.depth -= IIR;
    return expand(search, &node, memo.move);
}

void alphabeta_init(Search *search, const Board *board, Table *table, Budget *budget) {
    position_init(&search->position, board);
    search->table = table;
    search->budget = budget;
    memset(search->history, 0, sizeof search->history);
    memset(search->killers, 0, sizeof search->killers);
    memset(search->counters, 0, sizeof search->counters);
    table_clear(table);
}

int alphabeta(Search *search, int plies, int alpha, int beta) {
    Node node = {plies * PLY, alpha, beta, true, is_under_threat(&search->position), 0, 0, 0};
    return expand(search, &node, search->best_move);
}
