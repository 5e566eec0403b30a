#include "proof/threats/heuristic.h"

// The network knows five in a row. With shorter lines, every cell of an open board looks like a
// threat to it, so there both value and policy come from the weights of the open windows.
enum { TRAINED_K = 5, POINTS_PER_DOUBLING = 300, LEAST_WEIGHT = 3600 };
enum { POLICY_PER_DISTANCE = 1000 };

void heuristic_init(Heuristic *heuristic, const Board *start) {
    heuristic->start = start;
    heuristic->is_set_up = false;
}

// Makes `spot` the position's move at this ply, unless it is that already.
static void follow(Position *position, int ply, int spot) {
    if (ply < position->ply && position->steps[ply + 1].move == spot)
        return;
    while (position->ply > ply)
        position_undo(position);
    position_play(position, spot);
}

// Replays the marks of `counts`, with a pass wherever one side moves twice.
static void catch_up(Heuristic *heuristic, const WindowCounts *counts, Side mover) {
    Position *position = &heuristic->position;
    if (!heuristic->is_set_up)
        position_init(position, heuristic->start);
    heuristic->is_set_up = true;
    int ply = 0;
    for (int i = 0; i <= counts->depth; i++) {
        Side side = i < counts->depth ? counts->owner[counts->played[i]] : mover;
        if ((side == heuristic->start->turn) != (ply % 2 == 0))
            follow(position, ply++, NO_SPOT);
        if (i < counts->depth)
            follow(position, ply++, spot_of_cell(position->shape, counts->played[i]));
    }
    while (position->ply > ply)
        position_undo(position);
}

// A logarithm, near enough.
static int points_for(int weight) {
    int doublings = 31 - __builtin_clz((unsigned)weight);
    return POINTS_PER_DOUBLING * doublings +
           (int)((int64_t)POINTS_PER_DOUBLING * weight >> doublings);
}

static int points_of_side(const WindowCounts *counts, Side side) {
    int weight = LEAST_WEIGHT;
    for (int missing = 1; missing < counts->board.shape.k; missing++)
        weight += counts_lacking(counts, side, missing) * line_weight(missing);
    return points_for(weight);
}

int heuristic_value(Heuristic *heuristic, const WindowCounts *counts, Side mover) {
    if (counts->board.shape.k < TRAINED_K)
        return points_of_side(counts, mover) - points_of_side(counts, opponent(mover));
    catch_up(heuristic, counts, mover);
    return position_evaluate(&heuristic->position);
}

static void rate_by_windows(const WindowCounts *counts, Side mover, RatedMoves *moves) {
    int weights[MAX_CELLS] = {0};
    counts_weigh(counts, mover, counts->board.shape.k - 1, weights);
    counts_weigh(counts, opponent(mover), counts->board.shape.k - 1, weights);
    for (int i = 0; i < moves->count; i++)
        moves->policy[i] = (int16_t)points_for(weights[moves->cell[i]] + 1);
}

static int distance_from_centre(Shape shape, int cell) {
    int across = 2 * (cell % shape.width) + 1 - shape.width;
    int down = 2 * (cell / shape.width) + 1 - shape.height;
    return across * across + down * down;
}

// First moves differ only in how much room they leave, so the search should not divide itself
// between them.
static void rate_first_moves(Shape shape, RatedMoves *moves) {
    for (int i = 0; i < moves->count; i++) {
        int policy = -POLICY_PER_DISTANCE * distance_from_centre(shape, moves->cell[i]);
        moves->policy[i] = (int16_t)(policy > -MAX_POLICY ? policy : -MAX_POLICY);
    }
}

void heuristic_policy(Heuristic *heuristic, const WindowCounts *counts, Side mover,
                      RatedMoves *moves) {
    if (counts->board.marks == 0) {
        rate_first_moves(counts->board.shape, moves);
        return;
    }
    if (counts->board.shape.k < TRAINED_K) {
        rate_by_windows(counts, mover, moves);
        return;
    }
    catch_up(heuristic, counts, mover);
    int16_t spots[MAX_CELLS];
    for (int i = 0; i < moves->count; i++)
        spots[i] = (int16_t)spot_of_cell(heuristic->start->shape, moves->cell[i]);
    position_policy(&heuristic->position, spots, moves->count, moves->policy);
}

void rated_moves_pick(RatedMoves *moves, int index, Shape shape) {
    int best = index;
    for (int i = index + 1; i < moves->count; i++)
        if (moves->policy[i] > moves->policy[best] ||
            (moves->policy[i] == moves->policy[best] &&
             distance_from_centre(shape, moves->cell[i]) <
                 distance_from_centre(shape, moves->cell[best])))
            best = i;
    int16_t cell = moves->cell[best];
    int16_t policy = moves->policy[best];
    moves->cell[best] = moves->cell[index];
    moves->policy[best] = moves->policy[index];
    moves->cell[index] = cell;
    moves->policy[index] = policy;
}
