// Start at search_node, whose numbered steps are the whole search.
// engine/README.md has what its rules gain in self-play.
#include "search/alphabeta.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "search/movepick.h"
#include "search/tactics.h"

enum { PLY = 16 }; // depths are in sixteenths of a ply

// scripts/train/tune tunes these together, by trying each so much higher and lower.
enum {
    // Scores, in the units of network.h:
    FUTILITY_BASE = 55,    // +- 40
    FUTILITY_PER_PLY = 76, // +- 18
    MAX_DEFICIT = 316,     // +- 120

    // Depths:
    SHALLOW_DEPTH = 48, // +- 20
    DEFENCE_COST = 6,   // +- 3
    FOUR_COST = 11,     // +- 8
    LMR_PV_RELIEF = 21, // +- 12

    // Sixteenths of a move:
    LMP_BASE = 43,        // +- 18
    LMP_PER_PLY = 19,     // +- 9
    LMP_PER_DEFICIT = 20, // +- 20

    // Policy:
    POLICY_GAP_BASE = 215,   // +- 90
    POLICY_GAP_PER_PLY = 60, // +- 28
    HISTORY_POLICY = 185,    // +- 80
    PATTERN_POLICY = 200,    // +- 80
    KILLER_POLICY = 113,     // +- 55

    // 256ths of a unit of depth:
    LMR_BY_LATENESS = 68,   // +- 35
    LMR_BY_POLICY_GAP = 26, // +- 8
    LMR_BY_DEFICIT = 7,     // +- 6
};

static const HistoryWeights HISTORY_WEIGHTS = {HISTORY_POLICY, PATTERN_POLICY, KILLER_POLICY};

// A position whose moves are being searched.
typedef struct {
    int depth, alpha, beta;
    bool is_pv;         // its window is wider than a point, so its exact score matters
    bool is_threatened; // as is_under_threat says
    int evaluation;
    int searched; // how many moves so far
    int best_score, best_move;
} Node;

static bool search_move(Worker *worker, Node *node, int spot, int policy_gap);
static int search_child(Worker *worker, int spot, int depth, int alpha, int beta);

// The search counts a win's plies from the root, and the table from the position itself.
static int shift_win(int score, int plies) {
    if (abs(score) < SURE_WIN)
        return score;
    return score > 0 ? score + plies : score - plies;
}

// Without an entry, the result has BOUND_NONE and no move.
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

// Each iteration meets most of the last one's positions again, so the network's answers are kept.
static int evaluate(Worker *worker) {
    uint64_t key = position_now(&worker->position)->key;
    int evaluation;
    if (!evaluations_probe(worker->table, key, &evaluation)) {
        evaluation = position_evaluate(&worker->position);
        evaluations_store(worker->table, key, evaluation);
    }
    return evaluation;
}

// Makes the move, followed by its child's line, this ply's principal variation.
static void update_pv(Worker *worker, int spot) {
    Variation *pv = &worker->pv[worker->position.ply];
    pv->spots[0] = (int16_t)spot;
    pv->length = pv[1].length + 1;
    memcpy(pv->spots + 1, pv[1].spots, (size_t)pv[1].length * sizeof *pv->spots);
}

// How far the evaluation is below alpha.
static int deficit(const Node *node) {
    return clamp(node->alpha - node->evaluation, -MAX_DEFICIT, MAX_DEFICIT);
}

// More in a deep node, and fewer for each 256 points of deficit.
static int most_moves(const Node *node) {
    return (LMP_BASE + LMP_PER_PLY * node->depth / PLY - LMP_PER_DEFICIT * deficit(node) / 256) /
           16;
}

// Returns the mover's score. At or below alpha that is an upper bound, and at or above beta a lower
// one. It means nothing once the budget is spent.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): the steps read best in one place.
static int search_node(Worker *worker, int depth, int alpha, int beta) {
    Position *position = &worker->position;
    worker->pv[position->ply].length = 0;

    // Step 1. Stop if the budget is spent, or the game is over or decided by the threats on the
    // board, or the line can grow no longer.
    if (!budget_spend(worker->budget, 1) || position->free_count == 0)
        return 0;
    int verdict = tactics_verdict(position);
    if (verdict != UNDECIDED)
        return verdict;
    if (position->ply == MAX_PLY)
        return evaluate(worker);

    // Step 2. A four must be blocked. There is no choice, so the block costs no depth.
    Side them = opponent(position->turn);
    if (position_count(position, them, THREAT_FIVE) > 0) {
        int block = position_find(position, them, THREAT_FIVE);
        int score = search_child(worker, block, depth, alpha, beta);
        update_pv(worker, block);
        return score;
    }

    // Step 3. A leaf needs no quiescence search: the network sees most runs of fours.
    if (depth <= 0)
        return evaluate(worker);

    Node node = {.depth = depth,
                 .alpha = alpha,
                 .beta = beta,
                 .is_pv = beta - alpha > 1,
                 .is_threatened = is_under_threat(position)};

    // Step 4. Transposition table cutoff: an earlier search, at least as deep, put the score
    // outside the window. A PV node searches anyway, for its line. A win or a loss holds at any
    // depth and in any node.
    Transposition entry = probe(worker);
    bool is_decisive = abs(entry.score) >= SURE_WIN;
    if ((is_decisive || (entry.depth >= depth && !node.is_pv)) &&
        ((entry.score >= beta && entry.bound & BOUND_LOWER) ||
         (entry.score <= alpha && entry.bound & BOUND_UPPER)))
        return entry.score;

    // Step 5. After a root move that may be chosen, try every run of fours, however unlikely.
    if (node.is_pv && position->ply == 1) {
        int win = vcf_full(position, worker->table, worker->budget).score;
        if (win != UNDECIDED)
            return win;
    }

    // Step 6. Static evaluation, which the pruning and the reductions below go by.
    node.evaluation = evaluate(worker);

    // Step 7. Reverse futility pruning: the evaluation is so far above beta that no search is
    // likely to bring it down, unless there is a threat to meet.
    if (!node.is_pv && abs(beta) < SURE_WIN && !node.is_threatened &&
        node.evaluation - (FUTILITY_BASE + FUTILITY_PER_PLY * depth / PLY) >= beta)
        return node.evaluation;

    // Step 8. Search the table's move. It often cuts off, and then no other need be listed. It is
    // checked first, since it may belong to another position with the same key. Until a move does
    // better, the score is that of a threat with no defence: a loss in four plies.
    int tt_move = entry.move;
    if (tt_move != NO_SPOT && !(position->patterns[tt_move] && position_allows(position, tt_move)))
        tt_move = NO_SPOT;
    node.best_score = -win_in(position, 4);
    node.best_move = tt_move;
    if (tt_move == NO_SPOT || !search_move(worker, &node, tt_move, 0)) {

        // Step 9. Order the other moves by the network's policy, plus their history and a bonus
        // for the killer move.
        MovePicker picker;
        if (depth < SHALLOW_DEPTH)
            picker_init_shallow(position, &picker);
        else
            picker_init(position, &picker);
        history_add_to_policy(&worker->history, HISTORY_WEIGHTS, position, &picker);

        // With no cell worth playing the game is drawn, unless the mover is kept out of some by
        // fouls. Then it marks time, and the other side plays on.
        if (picker.count == 0 && !picker.are_defences) {
            if (position->turn == position->rule.restricted)
                search_move(worker, &node, waiting_move(position), 0);
            else
                node.best_score = 0;
        }

        while (picker.taken < picker.count) {
            int i = picker_next(&picker);
            int policy_gap = picker.policy[0] - picker.policy[i];

            // Step 10. Late move pruning and policy pruning: give up after so many moves, or at one
            // whose policy is so far below the best. A node that is lost so far tries every move,
            // so that a loss is no oversight.
            if (node.best_score > -SURE_WIN &&
                (node.searched >= most_moves(&node) ||
                 policy_gap > POLICY_GAP_BASE + POLICY_GAP_PER_PLY * depth / PLY))
                break;

            // Step 11. Search the move (11a to 11d, below). One that cuts off here is likely to do
            // so elsewhere, so it gains history and becomes the killer.
            int spot = picker.spots[i];
            if (spot != tt_move && search_move(worker, &node, spot, policy_gap)) {
                history_reward(&worker->history, position, &picker, depth);
                break;
            }
        }
    }

    // Step 12. Store the result, unless the budget cut the search short.
    Bound bound = node.best_score >= beta    ? BOUND_LOWER
                  : node.best_score <= alpha ? BOUND_UPPER
                                             : BOUND_EXACT;
    if (!worker->budget->spent)
        store(worker, (Transposition){node.best_score, depth, node.best_move, bound});
    return node.best_score;
}

// Four times the base-2 logarithm, near enough.
static int log_quarters(int number) {
    int whole = 31 - __builtin_clz((unsigned)number);
    return 4 * whole + ((number << 2 >> whole) & 3);
}

// More for a move that comes late in a deep node, for one whose policy is far below the best, and
// in a node whose evaluation is below alpha. Less in a PV node.
static int late_move_reduction(const Node *node, int policy_gap) {
    int lateness = log_quarters(node->depth / PLY + 1) * log_quarters(node->searched + 1);
    int sum = lateness * LMR_BY_LATENESS + policy_gap * LMR_BY_POLICY_GAP +
              deficit(node) * LMR_BY_DEFICIT;
    int reduction = sum / 256 - (node->is_pv ? LMR_PV_RELIEF : 0);
    return reduction > 0 ? reduction : 0;
}

// Searches one move of a node, or of the root. Returns whether the node needs no more.
static bool search_move(Worker *worker, Node *node, int spot, int policy_gap) {
    const Position *position = &worker->position;
    int alpha = node->alpha;

    // Step 11a. Extension: a four or a defence costs less than a ply, since forced lines are narrow
    // and can be followed further.
    bool is_four = position_threat(position, position->turn, spot) >= THREAT_FOUR;
    int depth = node->depth - (is_four ? FOUR_COST : node->is_threatened ? DEFENCE_COST : PLY);

    // Step 11b. Late move reduction (LMR): a move after the first is expected to fail low, so ask
    // only whether it beats alpha, and at less depth. If it does, ask again at the full depth.
    bool is_first = node->searched == 0;
    int score = alpha;
    if (!is_first) {
        int reduction = depth > 0 ? late_move_reduction(node, policy_gap) : 0;
        score = search_child(worker, spot, depth - reduction, alpha, alpha + 1);
        if (reduction > 0 && score > alpha && score < SURE_WIN)
            score = search_child(worker, spot, depth, alpha, alpha + 1);
    }

    // Step 11c. Principal variation search: only the first move, and one that has turned out to lie
    // within the window, get the whole window.
    if (is_first || (score > alpha && score < node->beta))
        score = search_child(worker, spot, depth, alpha, node->beta);
    node->searched++;
    if (worker->budget->spent)
        return true;

    // Step 11d. Keep the best. Any win ends the node: finding a quicker one is the solver's job.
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

static int add_noise(int score, int noise) {
    return abs(score) < SURE_WIN ? score + noise : score;
}

// Plays the move, searches on and takes it back. The window and the score are the mover's.
static int search_child(Worker *worker, int spot, int depth, int alpha, int beta) {
    Position *position = &worker->position;
    int noise = 0;
    if (position->ply == 0 && worker->noise > 0) {
        noise = (int)(scramble(worker->noise_seed + (uint64_t)spot) % (uint64_t)worker->noise);
        alpha = add_noise(alpha, -noise);
        beta = add_noise(beta, -noise);
    }
    uint64_t key = position_key_after(position, spot);
    evaluations_prefetch(worker->table, key);
    if (depth > 0)
        transpositions_prefetch(worker->table, key);
    position_play(position, spot);
    int score = -search_node(worker, depth, -beta, -alpha);
    position_undo(position);
    return noise ? add_noise(score, noise) : score;
}

// The root is steps 8, 9 and 11 alone: it prunes nothing and stores nothing.
int alphabeta(Worker *worker, int first, const SpotSet *others, int depth, int alpha, int beta) {
    Position *position = &worker->position;
    Node node = {.depth = depth * PLY,
                 .alpha = alpha,
                 .beta = beta,
                 .is_pv = true,
                 .is_threatened = is_under_threat(position),
                 .evaluation = alpha < -MAX_EVALUATION ? evaluate(worker) : alpha,
                 .best_score = -WIN_SCORE};
    worker->pv[0].length = 0;
    if (search_move(worker, &node, first, 0))
        return node.best_score;
    MovePicker picker;
    picker_init_at_root(position, &picker);
    history_add_to_policy(&worker->history, HISTORY_WEIGHTS, position, &picker);
    while (picker.taken < picker.count) {
        int i = picker_next(&picker);
        int spot = picker.spots[i];
        if (spot != first && spots_have(others, spot) &&
            search_move(worker, &node, spot, picker.policy[0] - picker.policy[i]))
            break;
    }
    return node.best_score;
}

void alphabeta_init(Worker *worker, const Board *board, uint64_t seed, TranspositionTable *table,
                    Budget *budget) {
    position_init(&worker->position, board);
    worker->table = table;
    worker->budget = budget;
    Random random = board_random(board, seed);
    worker->noise_seed = random_next(&random);
    worker->noise = 0;
    history_init(&worker->history, &random);
}
