// The part of position.h that turns a position into the network's inputs, and asks the network.
#include "eval/position.h"

#include "eval/network.h"

// Runs of fours play many moves that are never evaluated, so this work is done on demand.
static void catch_up(Position *position) {
    while (position->accumulated_ply < position->ply) {
        Step *step = &position->steps[++position->accumulated_ply];
        bool is_same_turn = (position->ply - position->accumulated_ply) % 2 == 0;
        network_advance(
            position->network, &step[-1].accumulators, step->changes, step->change_count,
            is_same_turn ? position->turn : opponent(position->turn), &step->accumulators);
        position_relink(position, step->changes, step->change_count);
    }
}

Scene position_scene(Position *position) {
    catch_up(position);
    return (Scene){
        .patterns = position->patterns,
        .crossings = position->crossings,
        .link_ends = position->link_ends + LINK_MARGIN,
        .mover = position->turn,
        .restricted = position_restricted_role(position, position->turn),
        .last_moves = {position_past_move(position, 2), position_past_move(position, 1)},
    };
}

int position_list_threats(const Position *position, int16_t spots[MAX_CELLS]) {
    SpotSet threats = position_tally(position, SIDE_X)->threes;
    spots_add_all(&threats, &position_tally(position, SIDE_O)->threes);
    return spots_list(&threats, spots);
}

static const Inputs *inputs_of(Position *position, const Scene *scene) {
    Step *step = &position->steps[position->ply];
    if (!step->has_inputs) {
        int16_t threats[MAX_CELLS];
        int count = position_list_threats(position, threats);
        network_inputs(position->network, &step->accumulators, scene, threats, count,
                       &step->inputs);
        step->has_inputs = true;
    }
    return &step->inputs;
}

int position_evaluate(Position *position) {
    Scene scene = position_scene(position);
    return network_value(position->network, inputs_of(position, &scene));
}

void position_policy(Position *position, const int16_t *spots, int count, int16_t *policy) {
    Scene scene = position_scene(position);
    network_policy(position->network, inputs_of(position, &scene), &scene, spots, count, policy);
}
