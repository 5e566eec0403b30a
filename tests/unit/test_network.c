// The network's AVX2 code against its portable code, and what the trained weights must know.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>

#include "eval/kernels.h"
#include "eval/position.h"

enum { TRIALS = 60, COUNT = 37 };

static Network network;
static Position position;

static int16_t random_within(Random *random, int most) {
    return (int16_t)(random_below(random, 2 * most + 1) - most);
}

// Small weights keep the sums clear of the clipping, and the extreme ones try for an overflow.
static void fill_network(int trial, Random *random) {
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        network.weights[i] = random_within(random, CEILING >> trial % 8);
    for (int i = 0; trial < 2 && i < NETWORK_WEIGHTS; i++)
        network.weights[i] = trial ? CEILING : -CEILING;
}

static Accumulators random_accumulators(int trial, Random *random) {
    Accumulators accumulators;
    for (int i = 0; i < INPUTS; i++)
        accumulators.channels[i] =
            (int16_t)(trial < 2 ? INT16_MAX : random_within(random, INT16_MAX >> trial % 7));
    return accumulators;
}

static CrossingPair random_pair(Random *random) {
    Crossing x = crossing_from(SUPPORT_TWO, THREAT_FOUR, random_below(random, CROSSINGS));
    return crossing_pair(
        x, crossing_from(SUPPORT_THREE, THREAT_THREE, random_below(random, CROSSINGS)));
}

static void accumulators_agree(int trial, Random *random) {
    CellChange changes[COUNT];
    for (int i = 0; i < COUNT; i++)
        changes[i] = (CellChange){.before = random_pair(random), .after = random_pair(random)};
    Accumulators from = random_accumulators(trial, random);
    Accumulators chosen;
    Accumulators portable;
    network_advance(&network, &from, changes, COUNT, (Side)(trial % 2), &chosen);
    advance_portable(&network.layers, &from, changes, COUNT, (Side)(trial % 2), &portable);
    assert_memory_equal(&chosen, &portable, sizeof portable);
}

static void links_agree(int trial, Random *random) {
    static Links links[ROLES];
    Accumulators from = random_accumulators(trial, random);
    Accumulators chosen;
    Accumulators portable;
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        links[role].count = LINKS_PER_CELL * random_below(random, COUNT);
        for (int i = 0; i < links[role].count; i++)
            links[role].numbers[i] = (uint32_t)random_below(random, LINKS);
        add_links_portable(&network.layers, from.channels + role * CHANNELS, &links[role],
                           portable.channels + role * CHANNELS);
    }
    network_add_links(&network, &from, links, &chosen);
    assert_memory_equal(&chosen, &portable, sizeof portable);
}

// The definition, in numbers too wide to overflow.
static void plain_layer(const int16_t *inputs, int width, const int16_t *weights,
                        const int16_t *biases, int count, int16_t *outputs) {
    for (int output = 0; output < count; output++) {
        int64_t sum = 0;
        for (int i = 0; i < width; i++)
            sum += (int64_t)clamp(inputs[i], 0, CEILING) * *weights++;
        outputs[output] = (int16_t)clamp((int)(sum >> FRACTION_BITS) + biases[output], 0, CEILING);
    }
}

static void values_agree(int trial, Random *random) {
    const NetworkLayers *layers = &network.layers;
    Accumulators inputs = random_accumulators(trial, random);
    Layer layer = {INPUTS, FIRST_WIDTH, (const int16_t *)layers->first, layers->first_biases};
    int16_t first[FIRST_WIDTH];
    int16_t portable[FIRST_WIDTH];
    int16_t second[SECOND_WIDTH];
    plain_layer(inputs.channels, INPUTS, layer.weights, layer.biases, FIRST_WIDTH, first);
    layer_portable(layer, inputs.channels, portable);
    assert_memory_equal(portable, first, sizeof first);
    plain_layer(first, FIRST_WIDTH, (const int16_t *)layers->second, layers->second_biases,
                SECOND_WIDTH, second);
    int sum = 0;
    for (int i = 0; i < SECOND_WIDTH; i++)
        sum += second[i] * layers->output[i];
    assert_int_equal(network_value(&network, &inputs), in_units(sum, SCORE_UNIT, MAX_EVALUATION));
}

static void policies_agree(int trial, Random *random) {
    const NetworkLayers *layers = &network.layers;
    Accumulators inputs = random_accumulators(trial, random);
    MoveFeatures moves[COUNT];
    for (int i = 0; i < COUNT; i++)
        for (int feature = 0; feature < FEATURES_PER_MOVE; feature++)
            moves[i].rows[feature] = (uint16_t)random_below(random, ROLES * ROLE_FEATURES);
    int16_t gate[GATES];
    int16_t chosen[COUNT];
    int16_t portable[COUNT];
    plain_layer(inputs.channels, INPUTS, (const int16_t *)layers->gate, layers->gate_biases, GATES,
                gate);
    network_policy(&network, &inputs, moves, COUNT, chosen);
    policy_portable(layers, gate, moves, COUNT, portable);
    assert_memory_equal(chosen, portable, sizeof portable);
}

static void the_code_chosen_for_this_processor_agrees_with_the_portable(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        fill_network(trial, &random);
        accumulators_agree(trial, &random);
        links_agree(trial, &random);
        values_agree(trial, &random);
        policies_agree(trial, &random);
    }
}

static void the_trained_weights_cannot_overflow(void **state) {
    (void)state;
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        assert_true(abs(TRAINED_NETWORK.weights[i]) <= CEILING);
}

// X has two marks side by side in the open, and o has two in a corner.
static void set_up_lead(int side, Side turn) {
    Board board;
    board_init(&board, (Shape){side, side, 5}, turn);
    board_put(&board, 5 * side + 5, SIDE_X);
    board_put(&board, 5 * side + 6, SIDE_X);
    board_put(&board, 0, SIDE_O);
    board_put(&board, side, SIDE_O);
    position_init(&position, &board);
}

static void a_lead_shows_from_both_sides_and_on_any_board(void **state) {
    (void)state;
    set_up_lead(15, SIDE_O);
    assert_true(position_evaluate(&position) < -SCORE_UNIT / 2);
    set_up_lead(15, SIDE_X);
    int score = position_evaluate(&position);
    assert_true(score > SCORE_UNIT);
    set_up_lead(26, SIDE_X);
    assert_int_equal(position_evaluate(&position), score);
}

static void the_policy_prefers_the_fight_to_the_edge(void **state) {
    (void)state;
    const int16_t spots[] = {5 * ROW_SPOTS + 7, 14 * ROW_SPOTS + 3};
    int16_t policy[2];
    set_up_lead(15, SIDE_O);
    position_policy(&position, spots, 2, policy);
    assert_true(policy[0] > policy[1] + 2 * POLICY_UNIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_code_chosen_for_this_processor_agrees_with_the_portable),
        cmocka_unit_test(the_trained_weights_cannot_overflow),
        cmocka_unit_test(a_lead_shows_from_both_sides_and_on_any_board),
        cmocka_unit_test(the_policy_prefers_the_fight_to_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
