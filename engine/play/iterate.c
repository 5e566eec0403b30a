#include "play/iterate.h"

#include <stdlib.h>

#include "base/random.h"
#include "eval/line_potential.h"
#include "play/search/alphabeta.h"
#include "play/search/candidates.h"
#include "play/search/vcf.h"

enum { MAX_DEPTH = 60, FIRST_NARROW_DEPTH = 4, ASPIRATION_WINDOW = 40 };

static int distance_from_middle(Shape shape, int cell) {
    return abs(2 * (cell % shape.width) - (shape.width - 1)) +
           abs(2 * (cell / shape.width) - (shape.height - 1));
}

// The spot with the best potential, then the nearest to the middle, then by lot. The search keeps
// it unless it finds a better one, which guides play where k is so large that patterns say little.
static int most_promising(const Board *board, uint64_t seed, const Candidates *candidates) {
    uint64_t potential[MAX_CELLS] = {0};
    add_line_potential(board, SIDE_X, potential);
    add_line_potential(board, SIDE_O, potential);
    Random random = board_random(board, seed);
    int best = spot_cell(board->shape, candidates->spots[0]);
    int equals = 1;
    for (int i = 1; i < candidates->count; i++) {
        int cell = spot_cell(board->shape, candidates->spots[i]);
        int64_t gain = (int64_t)potential[cell] - (int64_t)potential[best];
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
static int search_near(Worker *worker, int depth, int guess) {
    int margin = depth < FIRST_NARROW_DEPTH ? 2 * WIN_SCORE : ASPIRATION_WINDOW;
    int alpha = guess - margin;
    int beta = guess + margin;
    for (;;) {
        int score = alphabeta(worker, depth, alpha < -WIN_SCORE ? -WIN_SCORE : alpha,
                              beta > WIN_SCORE ? WIN_SCORE : beta);
        if (worker->budget->spent || score >= SURE_WIN || (score > alpha && score < beta))
            return score;
        margin *= 2;
        if (score <= alpha)
            alpha = score - margin;
        else
            beta = score + margin;
    }
}

static void deepen(Worker *worker, Ranking *ranking) {
    int score = 0;
    for (int depth = 1; depth <= MAX_DEPTH && abs(score) < SURE_WIN; depth++) {
        score = search_near(worker, depth, score);
        if (worker->budget->spent)
            return;
        ranking->depth = depth;
        ranking_choose(ranking, spot_cell(worker->position.shape, worker->best_move),
                       VALUE_UNKNOWN);
    }
}

int iterate_move(Worker *worker, const Board *board, uint64_t seed, Ranking *ranking) {
    worker->best_move = obvious_move(&worker->position);
    if (worker->best_move == NO_SPOT)
        worker->best_move = vcf_full(&worker->position, worker->table, worker->budget).first;
    if (worker->best_move == NO_SPOT) {
        Candidates candidates;
        candidates_list(&worker->position, &candidates);
        bool has_choice = candidates.count > 1;
        if (candidates.count == 0)
            list_free_cells(board, &candidates);
        worker->best_move = most_promising(board, seed, &candidates);
        if (has_choice)
            deepen(worker, ranking);
    }
    return spot_cell(board->shape, worker->best_move);
}
