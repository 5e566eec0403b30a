// A board for the heuristic search, which keeps each cell's patterns and threats up to date as
// moves are played and taken back. The evaluation catches up only when it is asked for.
#ifndef TTT_EVAL_POSITION_H
#define TTT_EVAL_POSITION_H

#include "eval/network.h"
#include "eval/pattern.h"
#include "eval/spot.h"
#include "rules/board.h"

// A ray cache of twice the size is 3% faster, but would not fit Gomocup's least max_memory.
enum { MAX_PLY = 120, RAY_CACHE_BITS = 12 };

// Totals over the free cells, for one side.
typedef struct {
    int16_t threats[THREATS]; // how many cells hold each; THREAT_NONE's count means nothing
    SpotSet threes;           // the cells with THREAT_THREE or better
    SpotSet fours;            // the cells with THREAT_FOUR or better
} Tally;

enum { MAX_CHANGES = 1 + DIRECTIONS * (MAX_SIDE - 1) };

// So many empty link ends lie before the first spot, and after the last.
enum { LINK_MARGIN = LINK_REACH * (ROW_SPOTS + 1) };

// The state after one move, and what it takes to undo that move.
typedef struct {
    Tally tallies[2];
    uint64_t key; // a Zobrist key of the shape, the rule, every mark and the turn
    int move;     // NO_SPOT for a pass, and at the start
    int change_count;
    bool has_inputs;
    Accumulators accumulators;
    Inputs inputs;
    CellChange changes[MAX_CHANGES]; // the move's cell, and those within its reach
} Step;

// An entry of the ray cache.
typedef struct {
    Ray ray;
    uint8_t patterns[MAX_SIDE];
} KnownRay;

typedef struct {
    Board board; // at the first step
    Shape shape;
    LineRule rule;
    Side turn;
    int ply;
    int free_count;
    Ray rays[DIRECTIONS][MAX_RAYS];
    uint32_t patterns[MAX_SPOTS]; // as pattern_among reads them
    CrossingPair crossings[MAX_SPOTS];
    LinkEnds link_ends[LINK_MARGIN + MAX_SPOTS + LINK_MARGIN]; // as of accumulated_ply
    Step steps[MAX_PLY + 1];
    KnownRay known_rays[1 << RAY_CACHE_BITS];
    // In the restricted side's half, if there is one: the start of its numbers, and LOOKS_FOUL.
    CrossingPair restricted_numbers, restricted_foul;
    const Network *network; // the trainer may set another before position_init
    int accumulated_ply;    // the last step whose accumulators are made
    CrossingTable table;
} Position;

// The position must be all zero, or have been used before: it keeps its table and ray cache.
void position_init(Position *position, const Board *board);

// Plays a free spot, or passes with NO_SPOT. The ply must be below MAX_PLY.
void position_play(Position *position, int spot);

void position_undo(Position *position);

// The key that position_play would lead to.
uint64_t position_key_after(const Position *position, int spot);

// How good the position looks for the side to move, within MAX_EVALUATION of zero.
int position_evaluate(Position *position);

// Rates free spots as moves for the side to move: POLICY_UNIT more multiplies the odds that a
// spot is the best by e.
void position_policy(Position *position, const int16_t *spots, int count, int16_t *policy);

// What the network is shown, which the trainer needs too. The scene lasts until the next move, and
// the threats are the spots where either side has THREAT_THREE or better.
Scene position_scene(Position *position);
int position_list_threats(const Position *position, int16_t spots[MAX_CELLS]);

// Makes the link ends of the cells that changed agree with their patterns.
static inline void position_relink(Position *position, const CellChange *changes, int count) {
    link_ends_update(changes, count, position->patterns, position->crossings,
                     position->link_ends + LINK_MARGIN);
}

// The first spot where `side` has this threat, of THREAT_FOUR or better, or NO_SPOT.
int position_find(const Position *position, Side side, Threat threat);

// Asks the rules whether a free spot is forbidden to the restricted side.
bool position_is_foul(const Position *position, int spot);

// The role that has fouls when it is the turn of `mover`, or ROLES if neither has.
static inline Role position_restricted_role(const Position *position, Side mover) {
    Side restricted = position->rule.restricted;
    return restricted == NO_SIDE ? ROLES : restricted == mover ? ROLE_MOVER : ROLE_OPPONENT;
}

static inline const Step *position_now(const Position *position) {
    return &position->steps[position->ply];
}

static inline const Tally *position_tally(const Position *position, Side side) {
    return &position_now(position)->tallies[side];
}

static inline int position_count(const Position *position, Side side, Threat threat) {
    return position_tally(position, side)->threats[threat];
}

// The move that was played this many plies ago, or NO_SPOT.
static inline int position_past_move(const Position *position, int plies) {
    return plies <= position->ply ? position->steps[position->ply - plies + 1].move : NO_SPOT;
}

static inline Pattern position_pattern(const Position *position, Side side, int spot,
                                       Direction direction) {
    return pattern_among(position->patterns[spot], side, direction);
}

static inline Crossing position_crossing(const Position *position, Side side, int spot) {
    return crossing_of(position->crossings[spot], side);
}

static inline Threat position_threat(const Position *position, Side side, int spot) {
    return crossing_threat(position_crossing(position, side, spot));
}

// Whether the side to move may play a free spot.
static inline bool position_allows(const Position *position, int spot) {
    return position->turn != position->rule.restricted || !position_is_foul(position, spot);
}

// The free places of a ray whose patterns a mark at the spot can change.
static inline uint32_t position_reach(const Position *position, int spot, Direction direction) {
    // Where lines must be exact, a mark also spoils the windows that end next to it.
    int range = position->shape.k - (position->board.rule == RULE_FREESTYLE);
    int place = spot_place(spot, direction);
    uint32_t near = (uint32_t)(((UINT64_C(2) << 2 * range) - 1) << place >> range);
    return near & ray_free_places(position->rays[direction][spot_ray(spot, direction)]);
}

// The places of the spot's ray that would finish a line, once `side` had a mark at the spot.
static inline uint32_t position_finishers(const Position *position, Side side, int spot,
                                          Direction direction) {
    return ray_finishers(position->rays[direction][spot_ray(spot, direction)], position->rule, side,
                         spot_place(spot, direction));
}

#endif
