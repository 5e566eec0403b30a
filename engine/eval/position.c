#include "eval/position.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

// A search meets the same few thousand lanes again and again.
static const uint8_t *patterns_in(Position *position, Lane lane) {
    size_t slot = lane * 0x9E3779B97F4A7C15U >> (64 - LANE_CACHE_BITS);
    KnownLane *known = &position->known_lanes[slot];
    if (known->lane != lane) {
        known->lane = lane;
        lane_patterns(lane, position->shape.k, known->patterns);
    }
    return known->patterns;
}

static inline void tally_changes(const Position *position, Side side, const Change *changes,
                                 int count, Tally *tally) {
    for (const Change *change = changes; change < changes + count; change++) {
        Threat before = crossing_threat(crossing_for(position, side, change->before));
        Threat after = crossing_threat(crossing_for(position, side, change->after));
        tally->threats[before]--;
        tally->threats[after]++;
        spots_flip_if(&tally->fours, change->spot,
                      (before >= THREAT_FOUR) != (after >= THREAT_FOUR));
    }
}

static void lay_out_lanes(Position *position, const Board *board) {
    memset(position->lanes, 0xFF, sizeof position->lanes);
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        int spot = spot_of_cell(board->shape, cell);
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
            Lane *lane = &position->lanes[direction][spot_lane(spot, direction)];
            for (Side side = SIDE_X; side <= SIDE_O; side++)
                if (board_at(board, cell) != side)
                    *lane ^= lane_mark(side, spot_place(spot, direction));
        }
    }
}

static const uint64_t TURN_KEY = 0xD1B54A32D192ED03U;

static uint64_t mark_key(Side side, int spot) {
    return scramble((uint64_t)spot * 2 + side + 1);
}

static uint64_t key_of(const Board *board) {
    Shape shape = board->shape;
    uint64_t key = scramble((uint64_t)shape.width << 48 | (uint64_t)shape.height << 40 |
                            (uint64_t)shape.k << 32);
    for (int cell = 0; cell < shape_cells(shape); cell++)
        if (board_at(board, cell) != NO_SIDE)
            key ^= mark_key(board_at(board, cell), spot_of_cell(shape, cell));
    return board->turn == SIDE_X ? key : key ^ TURN_KEY;
}

void position_init(Position *position, const Board *board) {
    position->shape = board->shape;
    position->turn = board->turn;
    position->ply = 0;
    position->free_count = board_free_count(board);
    position->steps[0] = (Step){.key = key_of(board), .move = NO_SPOT};
    memset(position->patterns, 0, sizeof position->patterns);
    memset(position->known_lanes, 0, sizeof position->known_lanes);
    position->crossings = crossing_table();
    position->accumulated = 0;
    lay_out_lanes(position, board);
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        Change change = {.spot = spot_of_cell(board->shape, cell)};
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
            Lane lane = position->lanes[direction][spot_lane(change.spot, direction)];
            uint32_t both = patterns_in(position, lane)[spot_place(change.spot, direction)];
            change.after |= both << 8 * direction;
        }
        position->patterns[change.spot] = change.after;
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            tally_changes(position, side, &change, 1, &position->steps[0].tallies[side]);
    }
}

uint32_t position_reach(const Position *position, int spot, Direction direction) {
    int k = position->shape.k;
    int place = spot_place(spot, direction);
    uint32_t near = (uint32_t)((UINT64_C(1) << (place + k)) - 1);
    if (place >= k)
        near &= ~0U << (place - k + 1);
    return near & lane_free_places(position->lanes[direction][spot_lane(spot, direction)]);
}

// Adds the mover's mark to one lane and logs the cells whose patterns change.
static inline void mark_lane(Position *position, int spot, Direction direction, Step *step) {
    uint32_t reach = position_reach(position, spot, direction);
    Lane *lane = &position->lanes[direction][spot_lane(spot, direction)];
    *lane ^= lane_mark(position->turn, spot_place(spot, direction));
    const uint8_t *patterns = patterns_in(position, *lane);
    unsigned shift = 8 * direction;
    int count = step->change_count;
    for (; reach; reach &= reach - 1) {
        int place = __builtin_ctz(reach);
        int other = spot_along(spot, direction, place);
        uint32_t before = position->patterns[other];
        uint32_t after = (before & ~(0xFFU << shift)) | (uint32_t)patterns[place] << shift;
        position->patterns[other] = after;
        step->changes[count] = (Change){other, before, after};
        count += before != after;
    }
    step->change_count = count;
}

void position_play(Position *position, int spot) {
    assert(position->ply < MAX_PLY);
    const Step *last = position_now(position);
    Step *step = &position->steps[++position->ply];
    step->tallies[SIDE_X] = last->tallies[SIDE_X];
    step->tallies[SIDE_O] = last->tallies[SIDE_O];
    step->key = last->key ^ TURN_KEY;
    step->move = spot;
    step->change_count = 0;
    if (spot != NO_SPOT) {
        step->key ^= mark_key(position->turn, spot);
        position->free_count--;
        mark_lane(position, spot, ACROSS, step);
        mark_lane(position, spot, DOWN, step);
        mark_lane(position, spot, FALLING, step);
        mark_lane(position, spot, RISING, step);
    }
    tally_changes(position, SIDE_X, step->changes, step->change_count, &step->tallies[SIDE_X]);
    tally_changes(position, SIDE_O, step->changes, step->change_count, &step->tallies[SIDE_O]);
    position->turn = opponent(position->turn);
}

void position_undo(Position *position) {
    const Step *step = &position->steps[position->ply--];
    position->turn = opponent(position->turn);
    if (position->accumulated > position->ply + 1)
        position->accumulated = position->ply + 1;
    if (step->move == NO_SPOT)
        return;
    position->free_count++;
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
        position->lanes[direction][spot_lane(step->move, direction)] ^=
            lane_mark(position->turn, spot_place(step->move, direction));
    for (int i = step->change_count - 1; i >= 0; i--)
        position->patterns[step->changes[i].spot] = step->changes[i].before;
}

static void accumulate_change(const Position *position, Accumulator sides[2], uint32_t before,
                              uint32_t after) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        accumulator_change(&sides[side], crossing_for(position, side, before),
                           crossing_for(position, side, after));
}

// The first accumulators are made from the board as it is now, with the changes taken back.
static void accumulate_first(Position *position) {
    Accumulator *first = position->accumulators[0];
    memset(first, 0, sizeof *position->accumulators);
    for (int spot = 0; spot < position->shape.height * ROW_SPOTS; spot++)
        accumulate_change(position, first, 0, position->patterns[spot]);
    for (const Step *step = position_now(position); step > position->steps; step--)
        for (int i = 0; i < step->change_count; i++)
            accumulate_change(position, first, step->changes[i].after, step->changes[i].before);
    position->accumulated = 1;
}

static const Accumulator *catch_up(Position *position) {
    if (position->accumulated == 0)
        accumulate_first(position);
    for (; position->accumulated <= position->ply; position->accumulated++) {
        const Step *step = &position->steps[position->accumulated];
        Accumulator *sides = position->accumulators[position->accumulated];
        memcpy(sides, position->accumulators[position->accumulated - 1], 2 * sizeof *sides);
        for (int i = 0; i < step->change_count; i++)
            accumulate_change(position, sides, step->changes[i].before, step->changes[i].after);
    }
    return position->accumulators[position->ply];
}

int position_evaluate(Position *position) {
    const Accumulator *sides = catch_up(position);
    Side mover = position->turn;
    Side waiter = opponent(mover);
    int points =
        evaluation_points(&sides[mover], position_tally(position, mover)->threats, MOVER) +
        evaluation_points(&sides[waiter], position_tally(position, waiter)->threats, WAITER);
    if (points < -MAX_EVALUATION)
        return -MAX_EVALUATION;
    return points > MAX_EVALUATION ? MAX_EVALUATION : points;
}

static int distance(int spot, int other) {
    int rows = abs(spot_row(spot) - spot_row(other));
    int columns = abs(spot_column(spot) - spot_column(other));
    return rows > columns ? rows : columns;
}

void position_policy(Position *position, const int16_t *spots, int count, int16_t *policy) {
    Side mover = position->turn;
    for (int i = 0; i < count; i++) {
        uint32_t patterns = position->patterns[spots[i]];
        policy[i] = (int16_t)(evaluation_policy(crossing_for(position, mover, patterns),
                                                distance(spots[i], position_past_move(position, 2)),
                                                MOVER) +
                              evaluation_policy(crossing_for(position, opponent(mover), patterns),
                                                distance(spots[i], position_past_move(position, 1)),
                                                WAITER));
    }
}

int position_find(const Position *position, Side side, Threat threat) {
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, side)->fours, spots);
    for (int i = 0; i < count; i++)
        if (position_threat(position, side, spots[i]) == threat)
            return spots[i];
    return NO_SPOT;
}
