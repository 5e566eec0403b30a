// The network's kernels against its definition, and what the trained weights must know.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>

#include "eval/kernels.h"
#include "eval/position.h"

enum { TRIALS = 48, COUNT = 37 };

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

static void fill_words(int16_t *words, int count, int trial, Random *random) {
    for (int i = 0; i < count; i++)
        words[i] = (int16_t)(trial < 2 ? INT16_MAX : random_within(random, INT16_MAX >> trial % 7));
}

static CrossingPair random_pair(Random *random) {
    Crossing x = crossing_from(SUPPORT_TWO, THREAT_FOUR, random_below(random, CROSSINGS));
    return crossing_pair(
        x, crossing_from(SUPPORT_THREE, THREAT_THREE, random_below(random, CROSSINGS)));
}

static void accumulators_agree(const Kernels *kernels, int trial, Random *random) {
    CellChange changes[COUNT];
    for (int i = 0; i < COUNT; i++)
        changes[i] = (CellChange){.before = random_pair(random), .after = random_pair(random)};
    Accumulators from;
    Accumulators to;
    fill_words(from.channels, ROLES * CHANNELS, trial, random);
    Side mover = (Side)(trial % 2);
    kernels->advance(&network.layers, &from, changes, COUNT, mover, &to);
    for (int i = 0; i < ROLES * CHANNELS; i++) {
        Side side = i < CHANNELS ? mover : opponent(mover);
        int sum = from.channels[(i + CHANNELS) % (ROLES * CHANNELS)];
        for (const CellChange *change = changes; change < changes + COUNT; change++) {
            int after = crossing_number(crossing_of(change->after, side));
            int before = crossing_number(crossing_of(change->before, side));
            sum += network.layers.crossing_rows[after][i % CHANNELS] -
                   network.layers.crossing_rows[before][i % CHANNELS];
        }
        assert_int_equal(to.channels[i], (int16_t)sum);
    }
}

static void layers_agree(const Kernels *kernels, int trial, Random *random) {
    const NetworkLayers *layers = &network.layers;
    int16_t inputs[INPUTS];
    int16_t outputs[FIRST_WIDTH];
    fill_words(inputs, INPUTS, trial, random);
    Layer layer = {INPUTS, FIRST_WIDTH, (const int16_t *)layers->first, layers->first_biases};
    kernels->layer(&layer, inputs, outputs);
    for (int output = 0; output < FIRST_WIDTH; output++) {
        int64_t sum = 0;
        for (int i = 0; i < INPUTS; i++)
            sum += (int64_t)clamp(inputs[i], 0, CEILING) * layers->first[output][i];
        assert_int_equal(outputs[output],
                         clamp((int)(sum >> FRACTION_BITS) + layer.biases[output], 0, CEILING));
    }
}

// The features of a cell as features.h describes them, from the patterns alone.

static Pattern pattern_at(Side side, int row, int column, Direction ray) {
    if (row < 0 || row >= position.shape.height || column < 0 || column >= position.shape.width)
        return PATTERN_DEAD;
    return position_pattern(&position, side, row * ROW_SPOTS + column, ray);
}

static bool looks_foul(Side side, int spot) {
    return side == position.rule.restricted &&
           crossing_looks_foul(position_crossing(&position, side, spot));
}

static int support_at(Side side, int row, int column, Direction ray) {
    Pattern best = PATTERN_DEAD;
    for (Direction other = ACROSS; other < DIRECTIONS; other++)
        if (other != ray && pattern_at(side, row, column, other) > best)
            best = pattern_at(side, row, column, other);
    if (best == PATTERN_DEAD || looks_foul(side, row * ROW_SPOTS + column))
        return SUPPORT_NONE;
    return (best >= PATTERN_OPEN_TWO) + (best >= PATTERN_OPEN_THREE) + (best >= PATTERN_FOUR);
}

static int kind_of(Pattern pattern) {
    static const int kinds[PATTERNS] = {0, 1, 1, 1, 2, 3, 4, 4, 5, 6, 6, 7, 7, 7, 7};
    return kinds[pattern];
}

static int link_of(int spot, Direction ray, int steps) {
    static const int rows[DIRECTIONS] = {0, 1, 1, -1};
    Side mover = position.turn;
    bool is_led = position_pattern(&position, opponent(mover), spot, ray) >
                  position_pattern(&position, mover, spot, ray);
    Side leader = is_led ? opponent(mover) : mover;
    int row = spot_row(spot) + steps * rows[ray];
    int column = spot_column(spot) + steps * (ray != DOWN);
    int link = is_led * KINDS + kind_of(position_pattern(&position, leader, spot, ray));
    link = link * LINK_REACH + abs(steps) - 1;
    link = link * KINDS + kind_of(pattern_at(leader, row, column, ray));
    link = link * SUPPORTS + support_at(leader, row, column, ray);
    return FIRST_LINK + link * SUPPORTS + support_at(opponent(leader), row, column, ray);
}

static int offset_of(int spot, int role) {
    int last = position_past_move(&position, 2 - role);
    int rows = clamp(abs(spot_row(spot) - spot_row(last)), 0, FARTHEST);
    int columns = clamp(abs(spot_column(spot) - spot_column(last)), 0, FARTHEST);
    return CELL_FEATURES + role * OFFSETS +
           (last == NO_SPOT ? NO_OFFSET : rows * (FARTHEST + 1) + columns);
}

static void list_features(int spot, int features[FEATURES_PER_MOVE]) {
    Side sides[ROLES] = {position.turn, opponent(position.turn)};
    Side restricted = position.rule.restricted;
    int tiers = restricted == NO_SIDE ? ROLES : restricted == sides[ROLE_OPPONENT];
    for (int role = ROLE_MOVER; role < ROLES; role++) {
        int threat = (int)position_threat(&position, sides[role], spot);
        tiers = tiers * TIERS + (looks_foul(sides[role], spot) ? TIER_FOUL : threat);
        features[FEATURES_PER_CELL + role] = offset_of(spot, role);
    }
    *features++ = FIRST_TIER_PAIR + tiers;
    for (Direction ray = ACROSS; ray < DIRECTIONS; ray++) {
        *features++ = FIRST_PATTERN_PAIR +
                      (int)(position_pattern(&position, sides[0], spot, ray) << PATTERN_BITS |
                            position_pattern(&position, sides[1], spot, ray));
        for (int steps = -LINK_REACH; steps <= LINK_REACH; steps++)
            if (steps != 0)
                *features++ = link_of(spot, ray, steps);
    }
}

// One channel of the sum of so many of a cell's features, clipped.
static int channel_of(const int16_t *rows, int width, int channel, int spot, int count) {
    int features[FEATURES_PER_MOVE];
    list_features(spot, features);
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += rows[features[i] * width + channel];
    return clamp((int16_t)sum, 0, CEILING);
}

// Crowded, so that there are threats and fouls, and partly played, so that there are last moves.
static int set_up_crowd(int trial, Random *random, int16_t spots[COUNT]) {
    static const Shape shapes[] = {{9, 9, 5}, {26, 3, 4}, {15, 15, 5}, {7, 26, 6}};
    Shape shape = shapes[trial % 4];
    Board board;
    board_init(&board, shape, (Side)random_below(random, 2));
    board_set_rule(&board, shape.k == 5 ? (Rule)(trial % RULES) : RULE_FREESTYLE, SIDE_X);
    int cells[MAX_CELLS];
    for (int marks = shape_cells(shape) / 3; marks > 0; marks--) {
        int cell = cells[random_below(random, board_free_cells(&board, cells))];
        if (!board_makes_line(&board, cell, marks % 3 == 0))
            board_put(&board, cell, marks % 3 == 0);
    }
    position_init(&position, &board);
    int count = board_free_cells(&board, cells);
    for (int moves = random_below(random, 3); moves > 0; moves--) {
        int index = random_below(random, count);
        position_play(&position, spot_of_cell(shape, cells[index]));
        cells[index] = cells[--count];
    }
    for (int i = 0; i < COUNT; i++)
        spots[i] = (int16_t)spot_of_cell(shape, cells[random_below(random, count)]);
    return 1 + random_below(random, COUNT);
}

static void cells_agree(const Kernels *kernels, int trial, Random *random) {
    const NetworkLayers *layers = &network.layers;
    int16_t spots[COUNT];
    int count = set_up_crowd(trial, random, spots);
    Scene scene = position_scene(&position);
    Inputs inputs;
    kernels->pool(layers, &scene, spots, count, &inputs);
    for (int channel = 0; channel < CHANNELS; channel++) {
        int sum = 0;
        int maximum = 0;
        for (int i = 0; i < count; i++) {
            int cell = channel_of((const int16_t *)layers->threat_rows, CHANNELS, channel, spots[i],
                                  FEATURES_PER_CELL);
            sum += cell >> SUM_SHIFT;
            maximum = cell > maximum ? cell : maximum;
        }
        assert_int_equal(inputs.values[SUM_INPUTS + channel], clamp(sum, 0, CEILING));
        assert_int_equal(clamp(inputs.values[MAXIMUM_INPUTS + channel], 0, CEILING), maximum);
    }
    int16_t gate[GATES];
    int16_t policy[COUNT];
    for (int i = 0; i < GATES; i++)
        gate[i] = (int16_t)random_below(random, CEILING + 1);
    kernels->policy(layers, gate, &scene, spots, count, policy);
    for (int move = 0; move < count; move++) {
        int sum = 0;
        for (int i = 0; i < GATES; i++)
            sum += (gate[i] - GATE_ZERO) * channel_of((const int16_t *)layers->move_rows, GATES, i,
                                                      spots[move], FEATURES_PER_MOVE);
        assert_int_equal(policy[move], in_units(sum, POLICY_UNIT, MAX_POLICY));
    }
}

static void kernels_agree(const Kernels *kernels) {
    Random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        fill_network(trial, &random);
        accumulators_agree(kernels, trial, &random);
        layers_agree(kernels, trial, &random);
        cells_agree(kernels, trial, &random);
    }
}

static void every_set_of_kernels_follows_the_definition(void **state) {
    (void)state;
    kernels_agree(&BASIC_KERNELS);
#ifdef TTT_AVX2
    if (__builtin_cpu_supports("avx2"))
        kernels_agree(&AVX2_KERNELS);
#endif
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
        cmocka_unit_test(every_set_of_kernels_follows_the_definition),
        cmocka_unit_test(the_trained_weights_cannot_overflow),
        cmocka_unit_test(a_lead_shows_from_both_sides_and_on_any_board),
        cmocka_unit_test(the_policy_prefers_the_fight_to_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
