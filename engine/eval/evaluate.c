// The part of position.h that turns a position into the network's inputs, and asks the network.
#include "eval/position.h"

#include <string.h>

#include "eval/network.h"

// Patterns that differ only in how much room they have are of one kind, as are fours and better.
static const uint8_t RAY_KIND[PATTERNS] = {0, 1, 1, 1, 2, 3, 3, 3, 4, 5, 5, 6, 6, 6, 6};

// As in a CrossingPair, one word holds a number for x and one for o.
static const uint64_t BOTH = 0x100000001;

// Adds up each side's support within LINK_REACH of a cell, along one ray. The sums fit in the bits
// that the mask clears.
static inline uint64_t support_near(const CrossingPair *cell, Direction direction) {
    uint64_t mask = (SUPPORT_TWO | SUPPORT_THREE) * BOTH << SUPPORT_BITS * direction;
    uint64_t sums = 0;
#pragma GCC unroll 3
    for (int distance = 1; distance <= LINK_REACH; distance++) {
        int offset = distance * spot_step(direction);
        sums += (cell[-offset] & mask) + (cell[offset] & mask);
    }
    return sums >> SUPPORT_BITS * direction;
}

// Lists the links of one cell, as network.h numbers them. Each ray's two are made in one word.
static inline void link_cell(uint32_t patterns, const CrossingPair *cell, Side side,
                             uint32_t numbers[LINKS_PER_CELL]) {
    uint32_t grade = crossing_threat(crossing_of(*cell, side)) - THREAT_THREE;
    uint64_t first = grade * (BOTH * RAY_KINDS * GROUP_LINKS);
    uint64_t backwards = (uint64_t)LAST_IN_GROUP << 32 * opponent(side);
#pragma GCC unroll 4
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++, numbers += 2) {
        uint64_t kind = RAY_KIND[pattern_among(patterns, side, direction)];
        uint64_t places = support_near(cell, direction) ^ backwards;
        uint64_t two_links = first + kind * (BOTH * GROUP_LINKS) + places;
        memcpy(numbers, &two_links, sizeof two_links);
    }
    *numbers =
        SUPPORT_LINKS + grade * THREATS + crossing_threat(crossing_of(*cell, opponent(side)));
}

void position_links(const Position *position, Side side, Links *links) {
    int16_t spots[MAX_CELLS];
    int count = spots_list(&position_tally(position, side)->threes, spots);
    const CrossingPair *crossings = position->crossings + LINK_MARGIN;
    uint32_t *numbers = links->numbers;
    for (int i = 0; i < count; i++, numbers += LINKS_PER_CELL)
        link_cell(position->patterns[spots[i]], crossings + spots[i], side, numbers);
    links->count = count * LINKS_PER_CELL;
}

// Runs of fours play many moves that are never evaluated, so the accumulators are made on demand.
static void catch_up(Position *position) {
    while (position->accumulated_ply < position->ply) {
        Step *step = &position->steps[++position->accumulated_ply];
        bool is_same_turn = (position->ply - position->accumulated_ply) % 2 == 0;
        network_advance(
            position->network, &step[-1].accumulators, step->changes, step->change_count,
            is_same_turn ? position->turn : opponent(position->turn), &step->accumulators);
    }
}

static const Accumulators *inputs_of(Position *position) {
    Step *step = &position->steps[position->ply];
    if (!step->has_inputs) {
        Links links[ROLES];
        position_links(position, position->turn, &links[ROLE_MOVER]);
        position_links(position, opponent(position->turn), &links[ROLE_OPPONENT]);
        catch_up(position);
        network_add_links(position->network, &step->accumulators, links, &step->inputs);
        step->has_inputs = true;
    }
    return &step->inputs;
}

int position_evaluate(Position *position) {
    return network_value(position->network, inputs_of(position));
}

// A spot's offset from a mark is the sum of a part for its row and a part for its column.
typedef struct {
    int16_t by_row[ROW_SPOTS], by_column[ROW_SPOTS];
} OffsetParts;

static void fill_part(int16_t part[ROW_SPOTS], int from, int base, int step) {
    for (int i = 0; i < ROW_SPOTS; i++) {
        int16_t ahead = (int16_t)(i - from);
        int16_t distance = (int16_t)(ahead < 0 ? -ahead : ahead);
        part[i] = (int16_t)(base + step * (distance < FARTHEST ? distance : (int16_t)FARTHEST));
    }
}

static void find_offset_parts(const Position *position, Role role, OffsetParts *parts) {
    int last = position_past_move(position, role == ROLE_MOVER ? 2 : 1);
    int base = (int)role * ROLE_FEATURES + CROSSINGS;
    bool is_known = last != NO_SPOT;
    fill_part(parts->by_row, spot_row(last), base, is_known * (FARTHEST + 1));
    fill_part(parts->by_column, spot_column(last), is_known ? 0 : NO_OFFSET, is_known);
}

void position_move_features(const Position *position, const int16_t *spots, int count,
                            MoveFeatures *moves) {
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        Side side = role == ROLE_MOVER ? position->turn : opponent(position->turn);
        OffsetParts parts;
        find_offset_parts(position, role, &parts);
        for (int i = 0; i < count; i++) {
            int spot = spots[i];
            int number = crossing_number(position_crossing(position, side, spot));
            moves[i].rows[role] = (uint16_t)((int)role * ROLE_FEATURES + number);
            moves[i].rows[ROLES + role] =
                (uint16_t)(parts.by_row[spot_row(spot)] + parts.by_column[spot_column(spot)]);
        }
    }
}

void position_policy(Position *position, const int16_t *spots, int count, int16_t *policy) {
    MoveFeatures moves[MAX_CELLS];
    position_move_features(position, spots, count, moves);
    network_policy(position->network, inputs_of(position), moves, count, policy);
}
