#include "support/naive_solver.h"

#include <assert.h>
#include <stdlib.h>

enum { BEYOND = NAIVE_MAX_FREE + 1 }; // any score

// How far a score is known to be from -BEYOND and from BEYOND.
typedef struct {
    uint8_t above_worst, below_best;
} NaiveBounds;

typedef struct {
    int free_count;
    int power[NAIVE_MAX_FREE + 1];         // of three
    bool has_line[2][1 << NAIVE_MAX_FREE]; // by side and set of free cells taken
    NaiveBounds *known;                    // by position in base three
} Naive;

// The free cells that `side` needs for the line from (x, y) on, or -1 if it cannot be made.
static int needed(const Board *board, const int bit_of[], Side side, int x, int y, int dx, int dy) {
    int cells = 0;
    for (int i = 0; i < board->shape.k; i++, x += dx, y += dy) {
        if (x < 0 || x >= board->shape.width || y >= board->shape.height)
            return -1;
        int cell = y * board->shape.width + x;
        if (!bit_of[cell] && board_at(board, cell) != side)
            return -1;
        cells |= bit_of[cell];
    }
    return cells;
}

static void find_lines(Naive *naive, const Board *board, const int bit_of[], Side side) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int width = board->shape.width;
    for (int i = 0; i < 4 * shape_cells(board->shape); i++) {
        int cell = i / 4;
        int cells = needed(board, bit_of, side, cell % width, cell / width, steps[i % 4][0],
                           steps[i % 4][1]);
        if (cells >= 0)
            naive->has_line[side][cells] = true;
    }
    for (int bit = 1; bit < 1 << naive->free_count; bit *= 2)
        for (int cells = bit; cells < 1 << naive->free_count; cells = (cells + 1) | bit)
            naive->has_line[side][cells] |= naive->has_line[side][cells ^ bit];
}

typedef struct {
    Side side; // to move
    int own, other;
    int index;
    int left;
} NaiveNode;

// Whether the move scores `goal` or more for its maker.
static bool move_scores(Naive *naive, NaiveNode node, int move, int goal) {
    NaiveNode next = {opponent(node.side), node.other, node.own | 1 << move,
                      node.index + naive->power[move] * (1 + (int)node.side), node.left - 1};
    if (naive->has_line[node.side][next.other])
        return node.left >= goal;
    if (next.left == 0)
        return 0 >= goal;
    NaiveBounds *known = &naive->known[next.index];
    if (known->above_worst - BEYOND >= goal || BEYOND - known->below_best < goal)
        return known->above_worst - BEYOND >= goal;
    for (int reply = 0; reply < naive->free_count; reply++) {
        if (!((next.own | next.other) >> reply & 1) && move_scores(naive, next, reply, 1 - goal)) {
            known->below_best = (uint8_t)(BEYOND - goal + 1);
            return false;
        }
    }
    known->above_worst = (uint8_t)(BEYOND + goal);
    return true;
}

int naive_scores(const Board *board, bool distance, int scores[MAX_CELLS]) {
    int cells[MAX_CELLS];
    Naive naive = {.free_count = board_free_cells(board, cells), .power = {1}};
    assert(naive.free_count <= NAIVE_MAX_FREE);
    int bit_of[MAX_CELLS] = {0};
    for (int i = 0; i < naive.free_count; i++) {
        bit_of[cells[i]] = 1 << i;
        naive.power[i + 1] = 3 * naive.power[i];
    }
    find_lines(&naive, board, bit_of, SIDE_X);
    find_lines(&naive, board, bit_of, SIDE_O);
    naive.known = calloc((size_t)naive.power[naive.free_count], sizeof(NaiveBounds));
    if (!naive.known)
        abort();
    int widest = distance ? naive.free_count : 1;
    int best = -widest;
    for (int i = 0; i < naive.free_count; i++) {
        NaiveNode root = {.side = board->turn, .left = naive.free_count};
        int score = -widest;
        while (score < widest && move_scores(&naive, root, i, score + 1))
            score++;
        scores[cells[i]] = score;
        best = score > best ? score : best;
    }
    free(naive.known);
    return best;
}

int naive_outcome(Board *board, int move) {
    if (board_move_wins(board, move))
        return 1;
    board_make_move(board, move);
    int replies[MAX_CELLS];
    int quickest_win = 0;
    int slowest_loss = 0;
    bool can_draw = board_is_drawn(board);
    for (int i = board_legal_moves(board, replies) - 1; i >= 0 && quickest_win != 1; i--) {
        int outcome = naive_outcome(board, replies[i]);
        can_draw |= outcome == 0;
        quickest_win =
            outcome > 0 && (!quickest_win || outcome < quickest_win) ? outcome : quickest_win;
        slowest_loss = -outcome > slowest_loss ? -outcome : slowest_loss;
    }
    board_unmake_move(board, move);
    return quickest_win ? -quickest_win - 1 : can_draw ? 0 : slowest_loss + 1;
}

Value naive_value(const Board *board) {
    int list[MAX_CELLS];
    if (board_is_monotone(board))
        return value_of_score(naive_scores(board, false, list));
    Board copy = *board;
    Value best = VALUE_LOSS;
    for (int i = board_legal_moves(board, list) - 1; i >= 0 && best != VALUE_WIN; i--) {
        Value value = value_of_score(naive_outcome(&copy, list[i]));
        best = value > best ? value : best;
    }
    return best;
}
