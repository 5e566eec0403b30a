#include "eval/position.h"

#include <assert.h>
#include <string.h>

#include "base/random.h"
#include "rules/renju.h"

// A move is the search's hottest code, so it is compiled apart for each side and direction.
#define ALWAYS_INLINE __attribute__((always_inline)) inline

// A search meets the same few thousand lanes again and again.
static const uint8_t *patterns_in(Position *position, Lane lane) {
    size_t slot = lane * 0x9E3779B97F4A7C15U >> (64 - LANE_CACHE_BITS);
    KnownLane *known = &position->known_lanes[slot];
    if (known->lane != lane) {
        known->lane = lane;
        lane_patterns(lane, position->rule, known->patterns);
    }
    return known->patterns;
}

// From a byte of lane_patterns to its place in a cell's patterns.
static inline uint32_t spread(uint32_t both, Direction direction) {
    return (both * 0x1001U & 0x000F000FU) << PATTERN_BITS * direction;
}

static inline void tally_change(Tally *tally, int spot, Threat before, Threat after) {
    tally->threats[before]--;
    tally->threats[after]++;
    spots_flip_if(&tally->fours, spot, (before >= THREAT_FOUR) != (after >= THREAT_FOUR));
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
                            (uint64_t)shape.k << 32 | (uint64_t)board->rule << 24 |
                            (uint64_t)board->restricted << 16);
    for (int cell = 0; cell < shape_cells(shape); cell++)
        if (board_at(board, cell) != NO_SIDE)
            key ^= mark_key(board_at(board, cell), spot_of_cell(shape, cell));
    return board->turn == SIDE_X ? key : key ^ TURN_KEY;
}

// Gives each cell its patterns, and the first step their threats and accumulators.
static void lay_out_cells(Position *position) {
    Step *step = &position->steps[0];
    CrossingChange changes[MAX_CELLS] = {0};
    int cells = shape_cells(position->shape);
    memset(position->patterns, 0, sizeof position->patterns);
    for (int cell = 0; cell < cells; cell++) {
        int spot = spot_of_cell(position->shape, cell);
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
            Lane lane = position->lanes[direction][spot_lane(spot, direction)];
            position->patterns[spot] |=
                spread(patterns_in(position, lane)[spot_place(spot, direction)], direction);
        }
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            Crossing crossing = crossing_for(position, side, position->patterns[spot]);
            tally_change(&step->tallies[side], spot, THREAT_NONE, crossing_threat(crossing));
            changes[cell].after[side == position->turn ? MOVER : WAITER] = crossing;
        }
    }
    Accumulators start; // as if a ply earlier, since network_advance swaps the roles
    Side restricted = position->rule.restricted;
    Role role = restricted == position->turn ? WAITER : MOVER;
    network_start(position->network, restricted == NO_SIDE ? ROLES : role, &start);
    network_advance(position->network, &start, changes, cells, &step->accumulators);
}

void position_init(Position *position, const Board *board) {
    if (position->shape.k != board->shape.k || position->board.rule != board->rule ||
        position->board.restricted != board->restricted)
        memset(position->known_lanes, 0, sizeof position->known_lanes);
    if (!position->network)
        position->network = &TRAINED_NETWORK;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        position->crossings[side] = crossing_table(side == board->restricted);
    position->board = *board;
    position->rule = line_rule_of(board);
    position->shape = board->shape;
    position->turn = board->turn;
    position->ply = position->accumulated_ply = 0;
    position->free_count = board_free_count(board);
    position->steps[0] = (Step){.key = key_of(board), .move = NO_SPOT};
    lay_out_lanes(position, board);
    lay_out_cells(position);
}

uint32_t position_reach(const Position *position, int spot, Direction direction) {
    // Where lines must be exact, a mark also spoils the windows that end next to it.
    int range = position->shape.k - (position->board.rule == RULE_FREESTYLE);
    int place = spot_place(spot, direction);
    uint32_t near = (uint32_t)(((UINT64_C(2) << 2 * range) - 1) << place >> range);
    return near & lane_free_places(position->lanes[direction][spot_lane(spot, direction)]);
}

// Gives a cell new patterns and logs that. Returns whether either side's threat there has changed.
static inline bool change_cell(Position *position, Step *step, int index, int spot, uint32_t after,
                               Side mover) {
    uint32_t before = position->patterns[spot];
    CrossingChange change = {
        {crossing_for(position, mover, before), crossing_for(position, opponent(mover), before)},
        {crossing_for(position, mover, after), crossing_for(position, opponent(mover), after)}};
    position->patterns[spot] = after;
    step->changes[index] = (Change){spot, before};
    step->crossing_changes[index] = change;
    return crossing_threat((change.before[MOVER] ^ change.after[MOVER]) |
                           (change.before[WAITER] ^ change.after[WAITER])) != 0;
}

static inline void tally_cell(Step *step, int index, Side mover) {
    CrossingChange change = step->crossing_changes[index];
    int spot = step->changes[index].spot;
    tally_change(&step->tallies[mover], spot, crossing_threat(change.before[MOVER]),
                 crossing_threat(change.after[MOVER]));
    tally_change(&step->tallies[opponent(mover)], spot, crossing_threat(change.before[WAITER]),
                 crossing_threat(change.after[WAITER]));
}

// Adds a mark of the side that was to move to one lane. Few threats change, and a mask of them is
// quicker than a branch that cannot be foreseen.
static ALWAYS_INLINE void mark_lane(Position *position, Step *step, Direction direction,
                                    Side mover) {
    int spot = step->move;
    Lane *lane = &position->lanes[direction][spot_lane(spot, direction)];
    *lane ^= lane_mark(opponent(mover), spot_place(spot, direction));
    const uint8_t *patterns = patterns_in(position, *lane);
    int first = step->change_count;
    int count = 0;
    uint32_t new_threats = 0;
    for (uint32_t left = position_reach(position, spot, direction); left; left &= left - 1) {
        int place = __builtin_ctz(left);
        int other = spot_along(spot, direction, place);
        uint32_t after = (position->patterns[other] & ~spread(0xFF, direction)) |
                         spread(patterns[place], direction);
        new_threats |= (uint32_t)change_cell(position, step, first + count, other, after, mover)
                       << count;
        count++;
    }
    step->change_count += count;
    for (; new_threats; new_threats &= new_threats - 1)
        tally_cell(step, first + __builtin_ctz(new_threats), mover);
}

static ALWAYS_INLINE void mark(Position *position, Step *step, Side mover) {
    step->key ^= mark_key(opponent(mover), step->move);
    position->free_count--;
    change_cell(position, step, step->change_count++, step->move, 0, mover);
    tally_cell(step, 0, mover);
    mark_lane(position, step, ACROSS, mover);
    mark_lane(position, step, DOWN, mover);
    mark_lane(position, step, FALLING, mover);
    mark_lane(position, step, RISING, mover);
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
    position->turn = opponent(position->turn);
    if (spot == NO_SPOT)
        return;
    if (position->turn == SIDE_X)
        mark(position, step, SIDE_X);
    else
        mark(position, step, SIDE_O);
}

void position_undo(Position *position) {
    const Step *step = &position->steps[position->ply--];
    position->turn = opponent(position->turn);
    if (position->accumulated_ply > position->ply)
        position->accumulated_ply = position->ply;
    if (step->move == NO_SPOT)
        return;
    position->free_count++;
#pragma GCC unroll 4
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
        position->lanes[direction][spot_lane(step->move, direction)] ^=
            lane_mark(position->turn, spot_place(step->move, direction));
    for (int i = 0; i < step->change_count; i++)
        position->patterns[step->changes[i].spot] = step->changes[i].before;
}

bool position_is_foul(const Position *position, int spot) {
    Side restricted = position->rule.restricted;
    Crossing crossing = crossing_for(position, restricted, position->patterns[spot]);
    if (!crossing_looks_foul(crossing_number(crossing)))
        return false;
    Board board = position->board;
    Side side = board.turn;
    for (int ply = 1; ply <= position->ply; ply++, side = opponent(side))
        if (position->steps[ply].move != NO_SPOT)
            board_put(&board, spot_cell(board.shape, position->steps[ply].move), side);
    return renju_foul(&board, spot_cell(board.shape, spot), restricted) != FOUL_NONE;
}

int position_find(const Position *position, Side side, Threat threat) {
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, side)->fours, spots);
    for (int i = 0; i < count; i++)
        if (position_threat(position, side, spots[i]) == threat)
            return spots[i];
    return NO_SPOT;
}
