// Spots are the heuristic search's own cell numbers, with 32 to a row so that it never divides.
#ifndef TTT_EVAL_SPOT_H
#define TTT_EVAL_SPOT_H

#include <stdint.h>

#include "rules/board.h"

enum { ROW_SPOTS = 32, MAX_SPOTS = MAX_SIDE * ROW_SPOTS, NO_SPOT = MAX_SPOTS - 1 };
enum { SET_WORDS = MAX_SPOTS / 64 };

typedef struct {
    uint64_t words[SET_WORDS];
} SpotSet;

static inline int spot_row(int spot) {
    return (int)((unsigned)spot / ROW_SPOTS);
}

static inline int spot_column(int spot) {
    return (int)((unsigned)spot % ROW_SPOTS);
}

static inline int spot_of_cell(Shape shape, int cell) {
    return cell / shape.width * ROW_SPOTS + cell % shape.width;
}

static inline int spot_cell(Shape shape, int spot) {
    return spot_row(spot) * shape.width + spot_column(spot);
}

// Likewise for moves, among which NO_SPOT is the pass.
static inline int spot_of_move(Shape shape, int move) {
    return move == PASS ? NO_SPOT : spot_of_cell(shape, move);
}

static inline int spot_move(Shape shape, int spot) {
    return spot == NO_SPOT ? PASS : spot_cell(shape, spot);
}

// Rays and the places in them are numbered as in a Board.
static inline int spot_ray(int spot, Direction direction) {
    int row = spot_row(spot);
    int column = spot_column(spot);
    return (int[DIRECTIONS]){row, column, column - row + MAX_SIDE - 1, column + row}[direction];
}

static inline int spot_place(int spot, Direction direction) {
    return direction == DOWN ? spot_row(spot) : spot_column(spot);
}

// How far apart the spots of a ray are.
static inline int spot_step(Direction direction) {
    static const int steps[DIRECTIONS] = {1, ROW_SPOTS, 1 + ROW_SPOTS, 1 - ROW_SPOTS};
    return steps[direction];
}

// The spot at another place of the same ray.
static inline int spot_along(int spot, Direction direction, int place) {
    return spot + (place - spot_place(spot, direction)) * spot_step(direction);
}

static inline void spots_flip_if(SpotSet *set, int spot, bool condition) {
    set->words[(unsigned)spot / 64] ^= (uint64_t)condition << (unsigned)spot % 64;
}

static inline void spots_add(SpotSet *set, int spot) {
    set->words[(unsigned)spot / 64] |= UINT64_C(1) << (unsigned)spot % 64;
}

static inline bool spots_have(const SpotSet *set, int spot) {
    return set->words[(unsigned)spot / 64] >> (unsigned)spot % 64 & 1;
}

static inline void spots_add_row(SpotSet *set, int row, uint32_t columns) {
    set->words[row / 2] |= (uint64_t)columns << row % 2 * ROW_SPOTS;
}

static inline void spots_add_all(SpotSet *set, const SpotSet *others) {
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] |= others->words[i];
}

static inline void spots_keep_only(SpotSet *set, const SpotSet *others) {
    for (int i = 0; i < SET_WORDS; i++)
        set->words[i] &= others->words[i];
}

// Lists the set in ascending order and returns its size.
static inline int spots_list(const SpotSet *set, int16_t spots[MAX_CELLS]) {
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        for (uint64_t left = set->words[i]; left; left &= left - 1)
            spots[count++] = (int16_t)(64 * i + __builtin_ctzll(left));
    return count;
}

#endif
