#include "search/root.h"

#include <stdlib.h>

#include "eval/network.h"
#include "search/movepick.h"

void add_line_potential(const Board *board, Side side, uint64_t potential[MAX_CELLS]) {
    Window windows[MAX_WINDOWS];
    int count = shape_windows(board->shape, windows);
    for (const Window *window = windows; window < windows + count; window++) {
        int marks = board_marks_in(board, *window, side);
        for (int i = 0; i < board->shape.k && marks >= 0; i++)
            potential[window_cell(*window, i)] += UINT64_C(1) << 2 * marks;
    }
}

// What orders the root moves before any search.
typedef struct {
    uint64_t potential;
    uint64_t tie_break;
    int distance; // from the middle
    int cell;
    bool is_picked; // by the move picker
} MovePrior;

static int distance_from_middle(Shape shape, int cell) {
    return abs(2 * (cell % shape.width) - (shape.width - 1)) +
           abs(2 * (cell / shape.width) - (shape.height - 1));
}

static int compare_priors(const void *first, const void *second) {
    const MovePrior *a = first;
    const MovePrior *b = second;
    if (a->is_picked != b->is_picked)
        return b->is_picked - a->is_picked;
    if (a->potential != b->potential)
        return a->potential < b->potential ? 1 : -1;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    return a->tie_break < b->tie_break ? -1 : 1;
}

// Notes the cells that the move picker offers. Returns whether that is one, and all others lose.
static bool find_picked(Position *position, bool is_picked[MAX_CELLS]) {
    MovePicker picker;
    picker_init_at_root(position, &picker);
    for (int i = 0; i < picker.count; i++)
        is_picked[spot_cell(position->shape, picker.spots[i])] = true;
    return picker.are_defences && picker.count == 1;
}

static void add_move(Root *root, const Board *board, int move) {
    bool wins = board_move_wins(board, move);
    RootMove *added = root->order[root->count] = &root->moves[root->count];
    *added =
        (RootMove){ranked_move(move, wins ? VALUE_WIN : VALUE_UNKNOWN), UNSCORED, .is_final = wins};
    added->ranked.plies = wins;
    root->count++;
}

// The search keeps the first move unless it finds a better one, so this order guides play where k
// is so large that patterns say little.
static void add_cells(Root *root, const Board *board, Position *position, const Query *query,
                      uint64_t seed) {
    bool is_picked[MAX_CELLS] = {false};
    bool has_one_defence = find_picked(position, is_picked);
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, SIDE_X, potential);
    add_line_potential(board, SIDE_O, potential);
    Random random = board_random(board, seed);
    MovePrior priors[MAX_CELLS];
    int count = 0;
    for (int cell = 0; cell < shape_cells(board->shape); cell++)
        if (board_is_legal(board, cell) && !query->excluded[cell])
            priors[count++] =
                (MovePrior){potential[cell], random_next(&random),
                            distance_from_middle(board->shape, cell), cell, is_picked[cell]};
    qsort(priors, (size_t)count, sizeof *priors, compare_priors);
    for (int i = 0; i < count; i++)
        add_move(root, board, priors[i].cell);
    root->is_forced = has_one_defence && count > 0 && priors[0].is_picked;
}

void root_init(Root *root, const Board *board, Position *position, const Query *query,
               uint64_t seed) {
    root->count = 0;
    if (board_can_move(board)) {
        add_cells(root, board, position, query, seed);
    } else {
        add_move(root, board, PASS);
        root->is_forced = true;
    }
    root->top = query->top < root->count ? query->top : root->count;
    root->is_for_play = query->is_for_play;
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

// Of the roots that have finished a depth.
static int lowest_estimate(Root *const roots[], int count) {
    int lowest = WIN_SCORE;
    for (int i = 0; i < count; i++)
        if (roots[i]->depth > 0 && roots[i]->order[0]->estimate < lowest)
            lowest = roots[i]->order[0]->estimate;
    return lowest;
}

// A vote weighs more for its depth, and for how far its score is above the lowest. So of two equal
// searches the one that has just found something better wins.
static int votes_for(Root *const roots[], int count, int lowest, int cell) {
    enum { BASE_POINTS = 20 };
    int votes = 0;
    for (int i = 0; i < count; i++)
        if (roots[i]->order[0]->ranked.cell == cell)
            votes += roots[i]->depth * (roots[i]->order[0]->estimate - lowest + BASE_POINTS);
    return votes;
}

void root_vote(Root *const roots[], int count) {
    Root *root = roots[0];
    RootMove *own = root->order[0];
    if (root->top != 1 || root->ceiling != VALUE_WIN || root->open == 0)
        return;
    const RootMove *elected = own;
    int lowest = lowest_estimate(roots, count);
    int most = votes_for(roots, count, lowest, own->ranked.cell);
    for (int i = 1; i < count; i++) {
        const RootMove *move = roots[i]->order[0];
        int votes = votes_for(roots, count, lowest, move->ranked.cell);
        if (votes > most && root_find(root, move->ranked.cell)->ranked.value == VALUE_UNKNOWN &&
            move->ranked.value == VALUE_UNKNOWN) {
            elected = move;
            most = votes;
        }
    }
    if (elected == own)
        return;
    own->estimate = UNSCORED;
    RootMove *adopted = root_find(root, elected->ranked.cell);
    adopted->ranked = elected->ranked;
    adopted->estimate = elected->estimate;
    root_sort(root);
}

static int score_of(const Root *root, const RootMove *move) {
    if (move->ranked.value != VALUE_UNKNOWN)
        return value_sign(move->ranked.value) * CERTAINTY;
    int score = expectation(move->estimate);
    return root->ceiling == VALUE_DRAW && score >= 0 ? -1 : score; // it may lose, and cannot win
}

// By score, then the quicker win or the slower loss, then by estimate. A length that is not known
// counts as the longest. Where every move loses, only the PV moves have lengths worth comparing.
static int64_t ranking_key(const Root *root, const RootMove *move) {
    enum { SPAN = 2 * WIN_SCORE + 1 };
    int plies = move->ranked.plies ? move->ranked.plies : MAX_CELLS + 1;
    int speed = -value_sign(move->ranked.value) * plies;
    if (root->ceiling == VALUE_LOSS && move->estimate == UNSCORED)
        speed = 0;
    return ((int64_t)score_of(root, move) * SPAN + speed) * SPAN + move->estimate;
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

// A window that the mover can fill is worth half as much again for each mark that it holds. The
// slow rise favours many lines over one long one, since forks are made of many.
static int window_pressure(int marks) {
    enum { EMPTY = 8, MOST_MARKS = 8 };
    int pressure = EMPTY;
    for (int i = 0; i < marks && i < MOST_MARKS; i++)
        pressure += pressure / 2;
    return pressure;
}

void root_estimate_pressure(const Board *board, Root *root) {
    int pressure[PASS + 1] = {0};
    bool forces[PASS + 1] = {false};
    int k = board->shape.k;
    Window windows[MAX_WINDOWS];
    int count = shape_windows(board->shape, windows);
    for (const Window *window = windows; window < windows + count; window++) {
        int marks = board_marks_in(board, *window, board->turn);
        for (int i = 0; i < k && marks >= 0; i++) {
            pressure[window_cell(*window, i)] += window_pressure(marks);
            forces[window_cell(*window, i)] |= marks == k - 2;
        }
    }
    // A four shows the opponent its one good move, so fours are kept until they win.
    for (RootMove *move = root->moves; move < root->moves + root->count; move++)
        move->estimate = forces[move->ranked.cell] ? -1 : pressure[move->ranked.cell];
    root_sort(root);
}
