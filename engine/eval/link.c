#include "eval/link.h"

#include <string.h>

// Patterns that differ only in how much room they have are of one kind, as are fours and better.
static const uint8_t RAY_KIND[PATTERNS] = {0, 1, 1, 1, 2, 3, 3, 3, 4, 5, 5, 6, 6, 6, 6};

// As in a CrossingPair, one word holds a number for x and one for o.
static const uint64_t BOTH = 0x100000001;

// The sums fit in the bits that the other rays' heat leaves free.
static inline uint64_t heat_round(const CrossingPair *cell, Direction direction) {
    uint64_t mask = (WARM | HOT) * BOTH << HEAT_BITS * direction;
    uint64_t sums = 0;
#pragma GCC unroll 3
    for (int distance = 1; distance <= LINK_REACH; distance++) {
        int offset = distance * spot_step(direction);
        sums += (cell[-offset] & mask) + (cell[offset] & mask);
    }
    return sums >> HEAT_BITS * direction;
}

static inline void link_cell(uint32_t patterns, const CrossingPair *cell, Side side,
                             uint32_t numbers[LINKS_PER_CELL]) {
    uint32_t grade = crossing_threat(crossing_of(*cell, side)) - THREAT_THREE;
    uint64_t first = grade * (BOTH * RAY_KINDS * GROUP_LINKS);
    uint64_t backwards = (uint64_t)LAST_IN_GROUP << 32 * opponent(side);
#pragma GCC unroll 4
    for (Direction direction = ACROSS; direction < DIRECTIONS; direction++, numbers += 2) {
        uint64_t kind = RAY_KIND[pattern_among(patterns, side, direction)];
        uint64_t places = heat_round(cell, direction) ^ backwards;
        uint64_t two_links = first + kind * (BOTH * GROUP_LINKS) + places;
        memcpy(numbers, &two_links, sizeof two_links);
    }
    *numbers = HEAT_LINKS + grade * THREATS + crossing_threat(crossing_of(*cell, opponent(side)));
}

void links_list(const uint32_t *patterns, const CrossingPair *crossings, const SpotSet *threes,
                Side side, Links *links) {
    int16_t spots[MAX_CELLS];
    int count = spots_list(threes, spots);
    uint32_t *numbers = links->numbers;
    for (int i = 0; i < count; i++, numbers += LINKS_PER_CELL)
        link_cell(patterns[spots[i]], crossings + spots[i], side, numbers);
    links->count = count * LINKS_PER_CELL;
}
