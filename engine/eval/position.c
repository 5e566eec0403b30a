#include "eval/position.h"

#include <assert.h>
#include <string.h>

#include "base/random.h"
#include "rules/renju.h"

static inline KnownRay *slot_for(Position *position, Ray ray) {
    return &position->known_rays[ray * 0x9E3779B97F4A7C15U >> (64 - RAY_CACHE_BITS)];
}

// A search meets the same few thousand rays again and again.
static const uint8_t *patterns_in(Position *position, Ray ray) {
    KnownRay *known = slot_for(position, ray);
    if (known->ray != ray) {
        known->ray = ray;
        ray_patterns(ray, position->rule, known->patterns);
    }
    return known->patterns;
}

// From a byte of ray_patterns to its place in a cell's patterns.
static inline uint32_t spread(uint32_t both, Direction direction) {
    return (both * 0x1001U & 0x000F000FU) << PATTERN_BITS * direction;
}

// The restricted side's crossings are derived from the usual ones, since a second table in every
// position would not fit Gomocup's least max_memory.
static inline CrossingPair crossings_of(const Position *position, uint32_t patterns) {
    const Crossing *table = position->table.by_patterns;
    CrossingPair pair = crossing_pair(table[patterns & 0xFFFF], table[patterns >> 16]) +
                        position->restricted_numbers;
    if (__builtin_expect((pair & position->restricted_foul) != 0, false)) {
        Side side = position->rule.restricted;
        Crossing usual = crossing_of(pair, side);
        pair ^= (CrossingPair)(usual ^ crossing_as_foul(usual)) << 32 * side;
    }
    return pair;
}

// Gives a cell new patterns and logs that. Returns whether either side's threat there has changed.
static inline bool change_cell(Position *position, int spot, uint32_t patterns, CellChange *log) {
    CrossingPair before = position->crossings[spot];
    CrossingPair after = crossings_of(position, patterns);
    log->spot = spot;
    log->patterns = position->patterns[spot];
    log->before = before;
    log->after = after;
    position->patterns[spot] = patterns;
    position->crossings[spot] = after;
    Crossing threat_bits = THREAT_MASK << THREAT_SHIFT;
    return (before ^ after) & crossing_pair(threat_bits, threat_bits);
}

static inline void tally_side(Tally *tally, const CellChange *change, Side side) {
    Threat before = crossing_threat(crossing_of(change->before, side));
    Threat after = crossing_threat(crossing_of(change->after, side));
    tally->threats[before]--;
    tally->threats[after]++;
    spots_flip_if(&tally->threes, change->spot,
                  (before >= THREAT_THREE) != (after >= THREAT_THREE));
    spots_flip_if(&tally->fours, change->spot, (before >= THREAT_FOUR) != (after >= THREAT_FOUR));
}

static inline void tally_change(Step *step, const CellChange *change) {
    tally_side(&step->tallies[SIDE_X], change, SIDE_X);
    tally_side(&step->tallies[SIDE_O], change, SIDE_O);
}

static void lay_out_rays(Position *position, const Board *board) {
    memset(position->rays, 0xFF, sizeof position->rays);
    for (int cell = 0; cell < shape_cells(board->shape); cell++) {
        int spot = spot_of_cell(board->shape, cell);
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
            Ray *ray = &position->rays[direction][spot_ray(spot, direction)];
            for (Side side = SIDE_X; side <= SIDE_O; side++)
                if (board_at(board, cell) != side)
                    *ray ^= ray_mark(side, spot_place(spot, direction));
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
    CellChange changes[MAX_CELLS];
    int cells = shape_cells(position->shape);
    memset(position->patterns, 0, sizeof position->patterns);
    memset(position->crossings, 0, sizeof position->crossings);
    memset(position->link_ends, 0, sizeof position->link_ends);
    for (int cell = 0; cell < cells; cell++) {
        int spot = spot_of_cell(position->shape, cell);
        uint32_t patterns = 0;
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++) {
            Ray ray = position->rays[direction][spot_ray(spot, direction)];
            patterns |= spread(patterns_in(position, ray)[spot_place(spot, direction)], direction);
        }
        if (change_cell(position, spot, patterns, &changes[cell]))
            tally_change(step, &changes[cell]);
    }
    position_relink(position, changes, cells);
    Accumulators start; // as if a ply earlier, since network_advance swaps the roles
    network_start(position->network, position_restricted_role(position, opponent(position->turn)),
                  &start);
    network_advance(position->network, &start, changes, cells, position->turn, &step->accumulators);
}

void position_init(Position *position, const Board *board) {
    if (position->shape.k != board->shape.k || position->board.rule != board->rule ||
        position->board.restricted != board->restricted)
        memset(position->known_rays, 0, sizeof position->known_rays);
    if (!position->network)
        position->network = &TRAINED_NETWORK;
    crossing_table_make(&position->table);
    CrossingPair restricted =
        crossing_pair(board->restricted == SIDE_X, board->restricted == SIDE_O);
    position->restricted_numbers = restricted * crossing_from(0, THREAT_NONE, CROSSINGS_PER_SET);
    position->restricted_foul = restricted * LOOKS_FOUL;
    position->board = *board;
    position->rule = line_rule_of(board);
    position->shape = board->shape;
    position->turn = board->turn;
    position->ply = position->accumulated_ply = 0;
    position->free_count = board_free_count(board);
    position->steps[0] = (Step){.key = key_of(board), .move = NO_SPOT};
    lay_out_rays(position, board);
    lay_out_cells(position);
}

// Adds the mover's mark to one ray, and starts to fetch what is known of the new ray.
static inline void mark_ray(Position *position, int spot, Direction direction) {
    Ray *ray = &position->rays[direction][spot_ray(spot, direction)];
    *ray ^= ray_mark(position->turn, spot_place(spot, direction));
    __builtin_prefetch(slot_for(position, *ray));
}

// Gives the cells of a marked ray their new patterns. This is the search's hottest code, so it is
// compiled apart for each direction, and notes the few threats that change in a mask, not a branch.
__attribute__((always_inline)) static inline void update_ray(Position *position, Step *step,
                                                             Direction direction) {
    int spot = step->move;
    const uint8_t *patterns =
        patterns_in(position, position->rays[direction][spot_ray(spot, direction)]);
    int origin = spot_along(spot, direction, 0);
    CellChange *log = step->changes + step->change_count;
    uint32_t new_threats = 0; // the lowest bit is for the last cell
    for (uint32_t left = position_reach(position, spot, direction); left; left &= left - 1) {
        int place = __builtin_ctz(left);
        int other = origin + place * spot_step(direction);
        uint32_t kept = position->patterns[other] & ~spread(0xFF, direction);
        new_threats =
            2 * new_threats +
            change_cell(position, other, kept | spread(patterns[place], direction), log++);
    }
    step->change_count = (int)(log - step->changes);
    for (; new_threats; new_threats &= new_threats - 1)
        tally_change(step, log - 1 - __builtin_ctz(new_threats));
}

static void mark(Position *position, Step *step) {
    position->free_count--;
#pragma GCC unroll 4
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
        mark_ray(position, step->move, direction);
    change_cell(position, step->move, 0, &step->changes[step->change_count++]);
    tally_change(step, step->changes);
    update_ray(position, step, ACROSS);
    update_ray(position, step, DOWN);
    update_ray(position, step, FALLING);
    update_ray(position, step, RISING);
}

uint64_t position_key_after(const Position *position, int spot) {
    uint64_t key = position_now(position)->key ^ TURN_KEY;
    return spot == NO_SPOT ? key : key ^ mark_key(position->turn, spot);
}

void position_play(Position *position, int spot) {
    assert(position->ply < MAX_PLY);
    Step *step = &position->steps[position->ply + 1];
    memcpy(step->tallies, step[-1].tallies, sizeof step->tallies);
    step->key = position_key_after(position, spot);
    step->move = spot;
    step->change_count = 0;
    step->has_inputs = false;
    if (spot != NO_SPOT)
        mark(position, step);
    position->ply++;
    position->turn = opponent(position->turn);
}

void position_undo(Position *position) {
    const Step *step = &position->steps[position->ply--];
    position->turn = opponent(position->turn);
    bool was_accumulated = position->accumulated_ply > position->ply;
    position->accumulated_ply -= was_accumulated;
    if (step->move == NO_SPOT)
        return;
    position->free_count++;
#pragma GCC unroll 4
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
        position->rays[direction][spot_ray(step->move, direction)] ^=
            ray_mark(position->turn, spot_place(step->move, direction));
    const CellChange *end = step->changes + step->change_count;
    for (const CellChange *change = step->changes; change < end; change++) {
        position->patterns[change->spot] = change->patterns;
        position->crossings[change->spot] = change->before;
    }
    if (was_accumulated)
        position_relink(position, step->changes, step->change_count);
}

bool position_is_foul(const Position *position, int spot) {
    Side restricted = position->rule.restricted;
    if (!crossing_looks_foul(position_crossing(position, restricted, spot)))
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
