// The part of position.h that asks the network.
#include "eval/position.h"

#include <stdlib.h>

// Runs of fours play many moves that are never evaluated, so the accumulators are made on demand.
static const Accumulators *catch_up(Position *position) {
    while (position->accumulated_ply < position->ply) {
        Step *step = &position->steps[++position->accumulated_ply];
        network_advance(position->network, &step[-1].accumulators, step->crossing_changes,
                        step->change_count, &step->accumulators);
    }
    return &position_now(position)->accumulators;
}

int position_evaluate(Position *position) {
    return network_value(position->network, catch_up(position));
}

static inline int capped_distance(int from, int to) {
    int distance = abs(from - to);
    return distance < FARTHEST ? distance : FARTHEST;
}

static inline int offset_of(int spot, int last) {
    int rows = capped_distance(spot_row(spot), spot_row(last));
    int columns = capped_distance(spot_column(spot), spot_column(last));
    return last == NO_SPOT ? NO_OFFSET : rows * (FARTHEST + 1) + columns;
}

void position_move_features(const Position *position, const int16_t *spots, int count,
                            MoveFeatures *moves) {
    for (Role role = MOVER; role < ROLES; role++) {
        Side side = role == MOVER ? position->turn : opponent(position->turn);
        int last = position_past_move(position, role == MOVER ? 2 : 1);
        int first_row = (int)role * ROLE_FEATURES;
        for (int i = 0; i < count; i++) {
            Crossing crossing = crossing_for(position, side, position->patterns[spots[i]]);
            moves[i].rows[role] = (uint16_t)(first_row + crossing_number(crossing));
            moves[i].rows[ROLES + role] =
                (uint16_t)(first_row + CROSSINGS + offset_of(spots[i], last));
        }
    }
}

void position_policy(Position *position, const int16_t *spots, int count, int16_t *policy) {
    MoveFeatures moves[MAX_CELLS];
    position_move_features(position, spots, count, moves);
    network_policy(position->network, catch_up(position), moves, count, policy);
}
