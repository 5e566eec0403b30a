// The part of position.h that asks the network.
#include "eval/position.h"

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
        position_links(position, position->turn, &links[MOVER]);
        position_links(position, opponent(position->turn), &links[WAITER]);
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
    int last = position_past_move(position, role == MOVER ? 2 : 1);
    int base = (int)role * ROLE_FEATURES + CROSSINGS;
    bool is_known = last != NO_SPOT;
    fill_part(parts->by_row, spot_row(last), base, is_known * (FARTHEST + 1));
    fill_part(parts->by_column, spot_column(last), is_known ? 0 : NO_OFFSET, is_known);
}

void position_move_features(const Position *position, const int16_t *spots, int count,
                            MoveFeatures *moves) {
    for (Role role = MOVER; role < ROLES; role++) {
        Side side = role == MOVER ? position->turn : opponent(position->turn);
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
