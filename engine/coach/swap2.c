#include "coach/swap2.h"

#include <stdlib.h>

// Random openings compete in rounds of equal time, and the more even half goes on from each.
enum { ROUNDS = 5, OPENINGS = 1 << ROUNDS, SPREAD = 7 };

// With a score this close to even, neither side is worth having for its own sake.
enum { EVEN_SCORE = 60 };

// Not for play, whose noise in the opening would flatter the side to move.
static const Query BEST_MOVE = {.top = 1};

typedef struct {
    int cells[SWAP2_MARKS];
    int imbalance;
} Opening;

// The top left cell of the area for new marks: round the marks that there are, or else anywhere,
// since the edge is what tames the first side's lead.
static int draw_corner(const Board *board, int width, int height, Random *random) {
    Shape shape = board->shape;
    if (board->marks == 0) {
        int top = random_below(random, shape.height - height + 1);
        return top * shape.width + random_below(random, shape.width - width + 1);
    }
    int rows = 0;
    int columns = 0;
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        if (board_at(board, cell) != NO_SIDE) {
            rows += cell / shape.width;
            columns += cell % shape.width;
        }
    }
    return clamp(rows / board->marks - height / 2, 0, shape.height - height) * shape.width +
           clamp(columns / board->marks - width / 2, 0, shape.width - width);
}

// Returns false if a cell is taken. So few marks make no foul and no line.
static bool put_down(Board *board, const int cells[], int count) {
    for (int i = 0; i < count; i++) {
        if (board_at(board, cells[i]) != NO_SIDE)
            return false;
        board_make_move(board, cells[i]);
    }
    return true;
}

static Opening draw_opening(const Board *board, int count, Random *random) {
    Shape shape = board->shape;
    int width = shape.width < SPREAD ? shape.width : SPREAD;
    int height = shape.height < SPREAD ? shape.height : SPREAD;
    int corner = draw_corner(board, width, height, random);
    Opening opening = {.imbalance = 0};
    Board after;
    do {
        for (int i = 0; i < count; i++) {
            int place = random_below(random, width * height);
            opening.cells[i] = corner + place / width * shape.width + place % width;
        }
        after = *board;
    } while (!put_down(&after, opening.cells, count));
    return opening;
}

// Sorts the openings that there is time for, the most even first.
static void hold_round(SearchContext *search, const Board *board, int marks, Opening openings[],
                       int count, Budget *budget) {
    for (int i = 0; i < count && budget_check(budget); i++) {
        Opening opening = openings[i];
        Board after = *board;
        put_down(&after, opening.cells, marks);
        Limits limits = budget_narrow(budget, (uint64_t)(count - i));
        search_evaluate(search, &after, &BEST_MOVE, budget);
        budget_set_limits(budget, limits);
        // Short searches are noisy, so the earlier rounds still count.
        opening.imbalance += abs(search->ranking.moves[0].score);
        int place = i;
        for (; place > 0 && openings[place - 1].imbalance > opening.imbalance; place--)
            openings[place] = openings[place - 1];
        openings[place] = opening;
    }
}

void swap2_place(SearchContext *search, const Board *board, int count, Random *random,
                 Budget *budget, int cells[]) {
    if (budget_is_unlimited(budget))
        budget_set_limits(budget, (Limits){DEFAULT_NODES, NO_LIMIT});
    Opening openings[OPENINGS];
    for (int i = 0; i < OPENINGS; i++)
        openings[i] = draw_opening(board, count, random);
    for (int left = ROUNDS; left > 0; left--) {
        Limits limits = budget_narrow(budget, (uint64_t)left);
        hold_round(search, board, count, openings, 1 << left, budget);
        budget_set_limits(budget, limits);
    }
    for (int i = 0; i < count; i++)
        cells[i] = openings[0].cells[i];
    search_announce(search, cells[0], VALUE_UNKNOWN);
}

// Adding two marks gives the choice away. In an even position that costs nothing, and it takes a
// person out of an opening that they have prepared.
Choice swap2_choose(SearchContext *search, const Board *board, bool may_add, Budget *budget) {
    search_evaluate(search, board, &BEST_MOVE, budget);
    int score = search->ranking.moves[0].score;
    if (may_add && abs(score) < EVEN_SCORE)
        return CHOICE_ADD;
    return (score >= 0) == (board->turn == SIDE_X) ? CHOICE_X : CHOICE_O;
}
