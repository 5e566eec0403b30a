#include "search/root.h"

#include <stdlib.h>

#include "eval/expectation.h"
#include "eval/line_potential.h"
#include "search/candidates.h"

typedef struct {
    uint64_t potential;
    uint64_t lot;
    int distance; // from the middle
    int cell;
    bool is_candidate;
} Promise;

static int distance_from_middle(Shape shape, int cell) {
    return abs(2 * (cell % shape.width) - (shape.width - 1)) +
           abs(2 * (cell / shape.width) - (shape.height - 1));
}

static int more_promising_first(const void *first, const void *second) {
    const Promise *a = first;
    const Promise *b = second;
    if (a->is_candidate != b->is_candidate)
        return b->is_candidate - a->is_candidate;
    if (a->potential != b->potential)
        return a->potential < b->potential ? 1 : -1;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    return a->lot < b->lot ? -1 : 1;
}

// Returns whether they are just one move, and all the others lose.
static bool find_candidates(Position *position, bool is_candidate[MAX_CELLS]) {
    Candidates candidates;
    candidates_list_at_root(position, &candidates);
    for (int i = 0; i < candidates.count; i++)
        is_candidate[spot_cell(position->shape, candidates.spots[i])] = true;
    return candidates.are_defences && candidates.count == 1;
}

// The search keeps the first move unless it finds a better one, so this order guides play where k
// is so large that patterns say little.
void root_init(Root *root, const Board *board, Position *position, const Query *query,
               uint64_t seed) {
    bool is_candidate[MAX_CELLS] = {false};
    root->is_forced = find_candidates(position, is_candidate);
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, SIDE_X, potential);
    add_line_potential(board, SIDE_O, potential);
    Random random = board_random(board, seed);
    Promise promises[MAX_CELLS];
    root->count = 0;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_is_legal(board, cell) && !query->excluded[cell])
            promises[root->count++] =
                (Promise){potential[cell], random_next(&random),
                          distance_from_middle(board->shape, cell), cell, is_candidate[cell]};
    qsort(promises, (size_t)root->count, sizeof *promises, more_promising_first);

    for (int i = 0; i < root->count; i++) {
        int cell = promises[i].cell;
        bool wins = board_makes_line(board, cell, board->turn);
        root->moves[i] = (RootMove){ranked_move(cell, wins ? VALUE_WIN : VALUE_UNKNOWN), UNSCORED,
                                    .is_final = wins};
        root->moves[i].ranked.plies = wins;
        root->order[i] = &root->moves[i];
    }
    root->is_forced &= promises[0].is_candidate;
    root->top = query->top < root->count ? query->top : root->count;
    root->depth = 0;
    root->ceiling = VALUE_WIN;
    root_sort(root);
}

RootMove *root_find(Root *root, int cell) {
    for (int i = 0; i < root->count; i++)
        if (root->moves[i].ranked.cell == cell)
            return &root->moves[i];
    return NULL;
}

typedef int64_t SortKey(const Root *root, const RootMove *move);

// By insertion, which is stable, and quick on moves that are nearly in order.
static void sort_descending(const Root *root, RootMove *order[], SortKey *key_of) {
    int64_t keys[MAX_CELLS];
    for (int i = 0; i < root->count; i++) {
        RootMove *move = root->order[i];
        int64_t key = key_of(root, move);
        int place = i;
        for (; place > 0 && keys[place - 1] < key; place--) {
            keys[place] = keys[place - 1];
            order[place] = order[place - 1];
        }
        keys[place] = key;
        order[place] = move;
    }
}

static bool is_open(const Root *root, const RootMove *move) {
    Value value = move->ranked.value;
    return value != VALUE_WIN && (value != VALUE_LOSS || root->ceiling == VALUE_LOSS);
}

static int64_t heuristic_key(const Root *root, const RootMove *move) {
    return is_open(root, move) ? move->estimate : UNSCORED - 1;
}

void root_sort(Root *root) {
    Value most = VALUE_LOSS;
    for (int i = 0; i < root->count; i++) {
        Value value = root->moves[i].ranked.value;
        most = value_better(most, value == VALUE_UNKNOWN ? root->ceiling : value);
    }
    root->ceiling = most;
    root->open = 0;
    for (int i = 0; i < root->count; i++) {
        if (most == VALUE_LOSS)
            root->moves[i].ranked.value = VALUE_LOSS;
        root->open += is_open(root, &root->moves[i]);
    }
    sort_descending(root, root->order, heuristic_key);
}

static int score_of(const Root *root, const RootMove *move) {
    if (move->ranked.value != VALUE_UNKNOWN)
        return value_sign(move->ranked.value) * CERTAINTY;
    int score = expectation(move->estimate);
    return root->ceiling == VALUE_DRAW && score >= 0 ? -1 : score; // it may lose, and cannot win
}

// By score, then the quicker win or the slower loss, then by estimate. A bound that is not known
// counts as the longest. Where every move loses, only the favourites have bounds worth comparing.
static int64_t ranking_key(const Root *root, const RootMove *move) {
    enum { SPAN = 2 * WIN_SCORE + 1 };
    int plies = move->ranked.plies ? move->ranked.plies : MAX_CELLS + 1;
    int haste = -value_sign(move->ranked.value) * plies;
    if (root->ceiling == VALUE_LOSS && move->estimate == UNSCORED)
        haste = 0;
    return ((int64_t)score_of(root, move) * SPAN + haste) * SPAN + move->estimate;
}

void root_rank(const Root *root, Ranking *ranking) {
    RootMove *order[MAX_CELLS];
    sort_descending(root, order, ranking_key);
    ranking->depth = root->depth;
    ranking->ceiling = root->ceiling;
    ranking->count = root->top;
    for (int i = 0; i < root->top && i < root->count; i++) {
        ranking->moves[i] = order[i]->ranked;
        ranking->moves[i].score = score_of(root, order[i]);
    }
}
