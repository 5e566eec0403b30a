// What the network sees of one free cell: a list of features, each of which has a row of weights.
//
// A crossing tells what one mark would make, but a win is a chain of threats, each in line with the
// next and none giving the defender one back. So a cell also has a *link* to each cell within
// LINK_REACH along its rays. A link tells what kind of pattern both cells have in the ray that they
// share, how far apart they are, and what support either side has in the further one. The kinds are
// those of the ray's *leader*: the side with the better pattern in the first cell, or else the
// mover.
#ifndef TTT_EVAL_FEATURES_H
#define TTT_EVAL_FEATURES_H

#include <stddef.h>

#include "eval/pattern.h"
#include "eval/spot.h"

// Whether the patterns are those of the side to move or of the other.
typedef enum { ROLE_MOVER, ROLE_OPPONENT, ROLES } Role;

enum { LINK_REACH = 3, KINDS = 8, LINK_ENDS = KINDS * SUPPORTS * SUPPORTS, END_SCALE = 4 };

// A cell as the far end of a link, for each leader and ray: (kind * SUPPORTS + the leader's
// support) * SUPPORTS + the other side's. All are 0 where there is a mark, and off the board. They
// are kept times END_SCALE, so that one machine address reaches a row of weights from them.
typedef struct {
    uint16_t by_leader[2][DIRECTIONS];
} LinkEnds;

void link_ends_update(const CellChange *changes, int count, const uint32_t *patterns,
                      const CrossingPair *crossings, LinkEnds *link_ends);

// A position as the network sees it. The arrays are by spot.
typedef struct {
    const uint32_t *patterns;
    const CrossingPair *crossings;
    const LinkEnds *link_ends; // with a margin, so that links need no test for the edge
    Side mover;
    Role restricted;       // ROLES if neither side has fouls
    int last_moves[ROLES]; // NO_SPOT where one is not known
} Scene;

// A tier is a Threat, or this for a cell that looks foul to a restricted side.
enum { TIER_FOUL = THREATS, TIERS };

// An offset from a side's last mark is rows and columns up to FARTHEST, or else that there is none.
enum { FARTHEST = 5, NO_OFFSET = (FARTHEST + 1) * (FARTHEST + 1), OFFSETS = NO_OFFSET + 1 };

enum { PATTERN_PAIRS = 1 << 2 * PATTERN_BITS };

// Where each sort of feature starts, and how it is indexed. The mover comes first in each pair.
enum {
    FIRST_TIER_PAIR = 0,                                                // restricted, two tiers
    FIRST_PATTERN_PAIR = FIRST_TIER_PAIR + (ROLES + 1) * TIERS * TIERS, // a ray's two patterns
    FIRST_LINK = FIRST_PATTERN_PAIR + PATTERN_PAIRS, // leader, near kind, distance, far end
    CELL_FEATURES = FIRST_LINK + ROLES * KINDS * LINK_REACH * LINK_ENDS,
    MOVE_FEATURES = CELL_FEATURES + ROLES * OFFSETS // a move also has an offset for each role
};

enum {
    FEATURES_PER_CELL = 1 + DIRECTIONS * (1 + 2 * LINK_REACH),
    FEATURES_PER_MOVE = FEATURES_PER_CELL + ROLES
};

static inline Side scene_side(const Scene *scene, Role role) {
    return role == ROLE_MOVER ? scene->mover : opponent(scene->mover);
}

static inline size_t tier_feature(const Scene *scene, int spot) {
    Crossing own = crossing_of(scene->crossings[spot], scene->mover);
    Crossing other = crossing_of(scene->crossings[spot], opponent(scene->mover));
    size_t tiers[ROLES] = {crossing_threat(own), crossing_threat(other)};
    if (__builtin_expect(scene->restricted != ROLES, false)) {
        if (scene->restricted == ROLE_MOVER && crossing_looks_foul(own))
            tiers[ROLE_MOVER] = TIER_FOUL;
        if (scene->restricted == ROLE_OPPONENT && crossing_looks_foul(other))
            tiers[ROLE_OPPONENT] = TIER_FOUL;
    }
    return FIRST_TIER_PAIR + ((size_t)scene->restricted * TIERS + tiers[0]) * TIERS + tiers[1];
}

// A cell's pairs of patterns, in a byte for each direction: the mover's above the opponent's.
static inline uint32_t pattern_pairs(const Scene *scene, int spot) {
    unsigned shift = 16 * scene->mover;
    uint64_t patterns = (uint64_t)(scene->patterns[spot] >> shift & 0xFFFF) << 32 |
                        (scene->patterns[spot] << shift) >> 16;
    patterns = (patterns | patterns << 8) & 0x00FF00FF00FF00FF;
    patterns = (patterns | patterns << 4) & 0x0F0F0F0F0F0F0F0F;
    return (uint32_t)(patterns | patterns >> (32 - PATTERN_BITS));
}

// For each pair of patterns: the leader's role, times KINDS, plus its kind.
extern const uint8_t NEAR_ENDS[PATTERN_PAIRS];

// A cell's features in one ray.
typedef struct {
    size_t pattern_pair;
    size_t first_link; // that to a far end of 0, one cell away
    const LinkEnds *ends;
    size_t leader;
    Direction direction;
} RayFeatures;

static inline RayFeatures ray_features(const Scene *scene, int spot, uint32_t pairs,
                                       Direction direction) {
    size_t pair = pairs >> 8 * direction & 0xFF;
    size_t near = NEAR_ENDS[pair];
    return (RayFeatures){FIRST_PATTERN_PAIR + pair, FIRST_LINK + near * LINK_REACH * LINK_ENDS,
                         scene->link_ends + spot, scene->mover ^ near / KINDS, direction};
}

// How far past first_link the link to the cell so many steps ahead is, times END_SCALE.
static inline size_t scaled_link(RayFeatures ray, ptrdiff_t steps) {
    size_t end = ray.ends[steps * spot_step(ray.direction)].by_leader[ray.leader][ray.direction];
    return (size_t)((steps < 0 ? -steps : steps) - 1) * LINK_ENDS * END_SCALE + end;
}

// A move's feature for its offset is the sum of a part for its row and a part for its column.
typedef struct {
    uint16_t by_row[ROLES][ROW_SPOTS], by_column[ROLES][ROW_SPOTS];
} OffsetParts;

void offset_parts_find(const Scene *scene, OffsetParts *parts);

static inline size_t offset_feature(const OffsetParts *parts, int spot, Role role) {
    return (size_t)parts->by_row[role][spot_row(spot)] + parts->by_column[role][spot_column(spot)];
}

#endif
