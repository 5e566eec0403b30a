#include "rules/renju.h"

// One ray through a cell, with the mark in that cell already among `own`.
typedef struct {
    uint32_t own, free;
    int place, step; // the cell's place in the ray, and how far apart the ray's cells are
} RayView;

static RayView view_of(const Board *board, int cell, Side side, Direction direction) {
    Shape shape = board->shape;
    int row = cell / shape.width;
    int column = cell % shape.width;
    // The places before and after the cell that are on the board.
    int up = row;
    int down = shape.height - 1 - row;
    int before = direction == DOWN ? up : column;
    int after = direction == DOWN ? down : shape.width - 1 - column;
    if (direction == FALLING || direction == RISING) {
        int rows_before = direction == FALLING ? up : down;
        int rows_after = direction == FALLING ? down : up;
        before = before < rows_before ? before : rows_before;
        after = after < rows_after ? after : rows_after;
    }
    Place place = board_place(board, cell);
    int index = __builtin_ctz(place.bit[direction]);
    uint32_t inside = ((2U << (before + after)) - 1) << (index - before);
    uint32_t own = board->rays[side][direction][place.ray[direction]] | place.bit[direction];
    uint32_t other = board->rays[opponent(side)][direction][place.ray[direction]];
    int steps[DIRECTIONS] = {1, shape.width, 1 + shape.width, 1 - shape.width};
    return (RayView){own, inside & ~own & ~other, index, steps[direction]};
}

// The free places within reach of the cell.
static uint32_t nearby(RayView view) {
    return view.free & (uint32_t)(UINT64_C(0x1FF) << view.place >> (RENJU_K - 1));
}

// The places that would make exactly five through the cell.
static uint32_t finishers(RayView view) {
    uint32_t found = 0;
    for (uint32_t left = nearby(view); left; left &= left - 1) {
        uint32_t bit = left & -left;
        found |= ray_run(view.own | bit, 1U << view.place) == RENJU_K ? bit : 0;
    }
    return found;
}

// Four marks in a row that either end finishes. That is one four, though it has two finishers.
static bool is_straight_four(uint32_t places) {
    return places && places == (places & -places) * (1 + (1U << RENJU_K));
}

static int count_fours(RayView view) {
    uint32_t places = finishers(view);
    return is_straight_four(places) ? 1 : __builtin_popcount(places);
}

// The places where one more mark would make a straight four through the cell.
static uint32_t openers(RayView view) {
    uint32_t found = 0;
    for (uint32_t left = finishers(view) ? 0 : nearby(view); left; left &= left - 1) {
        uint32_t bit = left & -left;
        RayView grown = {view.own | bit, view.free ^ bit, view.place, view.step};
        found |= is_straight_four(finishers(grown)) ? bit : 0;
    }
    return found;
}

// A three counts only if a move that makes it a straight four is itself allowed, and is no five.
static bool is_real_three(const Board *after, int cell, Side side, RayView view, uint32_t places) {
    for (; places; places &= places - 1) {
        int opener = cell + (__builtin_ctz(places) - view.place) * view.step;
        if (!board_makes_line(after, opener, side) && renju_foul(after, opener, side) == FOUL_NONE)
            return true;
    }
    return false;
}

static bool is_double_three(const Board *board, int cell, Side side, const RayView views[]) {
    uint32_t places[DIRECTIONS];
    int possible = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        places[direction] = openers(views[direction]);
        possible += places[direction] != 0;
    }
    if (possible < 2)
        return false;
    Board after = *board;
    board_put(&after, cell, side);
    int real = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS && real < 2; direction++)
        real += is_real_three(&after, cell, side, views[direction], places[direction]);
    return real == 2;
}

Foul renju_foul(const Board *board, int cell, Side side) {
    if (side != board->restricted || board_makes_line(board, cell, side))
        return FOUL_NONE;
    RayView views[DIRECTIONS];
    int fours = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        RayView view = views[direction] = view_of(board, cell, side, direction);
        if (ray_run(view.own, 1U << view.place) > RENJU_K)
            return FOUL_OVERLINE;
        fours += count_fours(view);
    }
    if (fours > 1)
        return FOUL_DOUBLE_FOUR;
    return is_double_three(board, cell, side, views) ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

// Five cells each way along the ray, or up to a mark of the other side.
static void add_reach(const Board *board, int cell, Direction direction, RayView view,
                      uint64_t scope[]) {
    int ray = board_place(board, cell).ray[direction];
    uint32_t other = board->rays[opponent(board->restricted)][direction][ray];
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i <= RENJU_K && view.place + sign * i >= 0; i++) {
            uint32_t bit = 1U << (view.place + sign * i);
            unsigned reached = (unsigned)(cell + sign * i * view.step);
            if (bit & (view.own | view.free | other))
                scope[reached / 64] |= UINT64_C(1) << reached % 64;
            if (!(bit & (view.own | view.free)))
                break;
        }
    }
}

bool renju_scope(const Board *board, int cell, uint64_t scope[]) {
    RayView views[DIRECTIONS];
    uint32_t places[DIRECTIONS];
    int threes = 0;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        views[direction] = view_of(board, cell, board->restricted, direction);
        add_reach(board, cell, direction, views[direction], scope);
        threes += (places[direction] = openers(views[direction])) != 0;
    }
    if (threes < 2)
        return false;
    Board after = *board;
    board_put(&after, cell, board->restricted);
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
        RayView view = views[direction];
        for (uint32_t left = places[direction]; left; left &= left - 1)
            renju_scope(&after, cell + (__builtin_ctz(left) - view.place) * view.step, scope);
    }
    return true;
}
