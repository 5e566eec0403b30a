#include "search/heuristic/lookahead.h"

#include <stdlib.h>

#include "search/heuristic/alphabeta.h"
#include "search/heuristic/candidates.h"
#include "search/heuristic/fours.h"
#include "search/prospects.h"
#include "search/random.h"

enum { MAX_DEPTH = 60, FIRST_NARROW_DEPTH = 4, FIRST_WINDOW = 40 };

static int distance_from_middle(Shape shape, int cell) {
    return abs(2 * (cell % shape.width) - (shape.width - 1)) +
           abs(2 * (cell / shape.width) - (shape.height - 1));
}

// The spot with the best prospects, then the nearest to the middle, then by lot. The search keeps
// it unless it finds a better one, which guides play where k is so large that patterns say little.
static int most_promising(const Board *board, uint64_t seed, const Candidates *candidates) {
    uint64_t prospects[MAX_CELLS] = {0};
    add_prospects(board, SIDE_X, prospects);
    add_prospects(board, SIDE_O, prospects);
    Random random = random_for_position(board, seed);
    int best = spot_cell(board->shape, candidates->spots[0]);
    int equals = 1;
    for (int i = 1; i < candidates->count; i++) {
        int cell = spot_cell(board->shape, candidates->spots[i]);
        int64_t gain = (int64_t)prospects[cell] - (int64_t)prospects[best];
        if (gain == 0)
            gain =
                distance_from_middle(board->shape, best) - distance_from_middle(board->shape, cell);
        if (gain > 0)
            equals = 0;
        if (gain >= 0 && random_below(&random, ++equals) == 0)
            best = cell;
    }
    return spot_of_cell(board->shape, best);
}

// A move that wins or blocks at once, or makes a four that cannot be blocked; or NO_SPOT.
static int obvious_move(const Position *position) {
    int spot = position_find(position, position->turn, THREAT_FIVE);
    if (spot == NO_SPOT)
        spot = position_find(position, opponent(position->turn), THREAT_FIVE);
    return spot != NO_SPOT ? spot : position_find(position, position->turn, THREAT_OPEN_FOUR);
}

// For when there is nothing to search: the board is empty, or no move can change the result.
static void list_free_cells(const Board *board, Candidates *candidates) {
    int cells[MAX_CELLS];
    candidates->count = board_free_cells(board, cells);
    for (int i = 0; i < candidates->count; i++)
        candidates->spots[i] = (int16_t)spot_of_cell(board->shape, cells[i]);
}

// Tries a narrow window round the last score first, and widens the side on which it fails.
static int search_near(Search *search, int depth, int guess) {
    int margin = depth < FIRST_NARROW_DEPTH ? 2 * WIN_SCORE : FIRST_WINDOW;
    int alpha = guess - margin;
    int beta = guess + margin;
    for (;;) {
        int score = alphabeta(search, depth, alpha < -WIN_SCORE ? -WIN_SCORE : alpha,
                              beta > WIN_SCORE ? WIN_SCORE : beta);
        if (search->budget->spent || score >= SURE_WIN || (score > alpha && score < beta))
            return score;
        margin *= 2;
        if (score <= alpha)
            alpha = score - margin;
        else
            beta = score + margin;
    }
}

static void deepen(Search *search) {
    Progress *progress = &search->budget->progress;
    int score = 0;
    for (int depth = 1; depth <= MAX_DEPTH && abs(score) < SURE_WIN; depth++) {
        score = search_near(search, depth, score);
        if (search->budget->spent)
            return;
        progress->depth = depth;
        progress->move = spot_cell(search->position.shape, search->best_move);
    }
}

int lookahead_move(const Board *board, uint64_t seed, Table *table, Budget *budget) {
    Search search;
    alphabeta_init(&search, board, table, budget);
    search.best_move = obvious_move(&search.position);
    if (search.best_move == NO_SPOT)
        search.best_move = fours_any_run(&search.position, table, budget).first;
    if (search.best_move == NO_SPOT) {
        Candidates candidates;
        candidates_list(&search.position, &candidates);
        bool has_choice = candidates.count > 1;
        if (candidates.count == 0)
            list_free_cells(board, &candidates);
        search.best_move = most_promising(board, seed, &candidates);
        if (has_choice)
            deepen(&search);
    }
    return spot_cell(board->shape, search.best_move);
}
