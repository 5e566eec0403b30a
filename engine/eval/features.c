#include "eval/features.h"

#include <string.h>

// Patterns that differ little are of one kind, as are fours and better.
#define KIND(pattern)                                                                              \
    (((pattern) >= PATTERN_ONE) + ((pattern) >= PATTERN_TWO) + ((pattern) >= PATTERN_OPEN_TWO) +   \
     ((pattern) >= PATTERN_WIDE_TWO) + ((pattern) >= PATTERN_THREE) +                              \
     ((pattern) >= PATTERN_OPEN_THREE) + ((pattern) >= PATTERN_FOUR))

// A table with an entry for each byte that holds two patterns.
// clang-format off
#define ROW(ENTRY, high) \
    ENTRY(high, 0), ENTRY(high, 1), ENTRY(high, 2), ENTRY(high, 3), ENTRY(high, 4), \
    ENTRY(high, 5), ENTRY(high, 6), ENTRY(high, 7), ENTRY(high, 8), ENTRY(high, 9), \
    ENTRY(high, 10), ENTRY(high, 11), ENTRY(high, 12), ENTRY(high, 13), ENTRY(high, 14), 0
#define TABLE(ENTRY) { \
    ROW(ENTRY, 0), ROW(ENTRY, 1), ROW(ENTRY, 2), ROW(ENTRY, 3), ROW(ENTRY, 4), ROW(ENTRY, 5), \
    ROW(ENTRY, 6), ROW(ENTRY, 7), ROW(ENTRY, 8), ROW(ENTRY, 9), ROW(ENTRY, 10), ROW(ENTRY, 11), \
    ROW(ENTRY, 12), ROW(ENTRY, 13), ROW(ENTRY, 14)}
// clang-format on

#define NEAR_END(own, other) ((other) > (own) ? KINDS + KIND(other) : KIND(own))
const uint8_t NEAR_ENDS[PATTERN_PAIRS] = TABLE(NEAR_END);

#define TWO_ENDS(high, low) ((KIND(high) << 16 | KIND(low)) * SUPPORTS * SUPPORTS * END_SCALE)
static const uint32_t ENDS_WITHOUT_SUPPORT[PATTERN_PAIRS] = TABLE(TWO_ENDS);

// Moves a side's support in each direction to a 16-bit field of its own.
static inline uint64_t spread_support(Crossing crossing) {
    return (crossing & 0x3333) * UINT64_C(0x1001001001) & UINT64_C(0x0003000300030003);
}

// A leader's four ends are made at once, as the fields of a word.
void link_ends_update(const CellChange *changes, int count, const uint32_t *patterns,
                      const CrossingPair *crossings, LinkEnds *link_ends) {
    for (const CellChange *change = changes; change < changes + count; change++) {
        int spot = change->spot;
        uint32_t eight = patterns[spot];
        uint64_t supports[2] = {spread_support(crossing_of(crossings[spot], SIDE_X)),
                                spread_support(crossing_of(crossings[spot], SIDE_O))};
#pragma GCC unroll 2
        for (Side side = SIDE_X; side <= SIDE_O; side++, eight >>= 16) {
            uint64_t ends = ENDS_WITHOUT_SUPPORT[eight & 0xFF] +
                            ((uint64_t)ENDS_WITHOUT_SUPPORT[eight >> 8 & 0xFF] << 32) +
                            (supports[side] * SUPPORTS + supports[opponent(side)]) * END_SCALE;
            uint16_t fields[DIRECTIONS] = {(uint16_t)ends, (uint16_t)(ends >> 16),
                                           (uint16_t)(ends >> 32), (uint16_t)(ends >> 48)};
            memcpy(link_ends[spot].by_leader[side], fields, sizeof fields);
        }
    }
}

static void fill_part(uint16_t part[ROW_SPOTS], int from, int base, int step) {
    for (int i = 0; i < ROW_SPOTS; i++) {
        int16_t ahead = (int16_t)(i - from);
        int16_t distance = (int16_t)(ahead < 0 ? -ahead : ahead);
        part[i] = (uint16_t)(base + step * (distance < FARTHEST ? distance : (int16_t)FARTHEST));
    }
}

void offset_parts_find(const Scene *scene, OffsetParts *parts) {
    for (int role = ROLE_MOVER; role < ROLES; role++) {
        int last = scene->last_moves[role];
        bool is_known = last != NO_SPOT;
        fill_part(parts->by_row[role], spot_row(last), CELL_FEATURES + role * OFFSETS,
                  is_known * (FARTHEST + 1));
        fill_part(parts->by_column[role], spot_column(last), is_known ? 0 : NO_OFFSET, is_known);
    }
}
