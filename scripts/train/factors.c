#include "factors.h"

#include <math.h>
#include <string.h>

// How a parameter starts, at random within `spread` of `centre`, and how fast it learns.
typedef struct {
    float centre, spread, rate;
} ParameterSetup;

static int add_parameters(Factors *factors, int count, ParameterSetup setup, Random *random) {
    enum { STEPS = 1 << 20 };
    int first = factors->count;
    for (; factors->count < first + count; factors->count++) {
        factors->rates[factors->count] = setup.rate;
        for (int i = 0; i < VECTOR; i++) {
            float uniform = (float)random_below(random, 2 * STEPS) / STEPS - 1;
            factors->values[factors->count][i] = setup.centre + setup.spread * uniform;
        }
    }
    return first;
}

static void add_term(ParameterSum *terms, int parameter) {
    terms->parameters[terms->count++] = (uint16_t)parameter;
}

// Gives each vector of the weights from `start` up to `end` a parameter of its own.
static void add_plain(Factors *factors, size_t start, size_t end, ParameterSetup setup,
                      Random *random) {
    for (size_t vector = start / VECTOR; vector < end / VECTOR; vector++)
        add_term(&factors->terms[vector], add_parameters(factors, 1, setup, random));
}

// Tables of parameters, of which like rows take the same one.
typedef enum {
    SINGLES,
    PAIRS,
    TOPS,
    DIFFERENCES,
    FOUL,
    TIER,
    TIER_PAIR,
    RENJU_TIER,
    PATTERN,
    PATTERN_PAIR,
    SHAPE,
    BY_SHAPE,
    BY_FAR_KIND,
    BY_DISTANCE,
    BY_NEAR,
    BOTH,
    OFFSET,
    SHARED_TABLES
} SharedTable;

enum { NEARS = ROLES * KINDS, SHAPES = NEARS * LINK_REACH * KINDS, LEVELS = 2 * SUPPORTS };

static const struct {
    int size;
    ParameterSetup setup;
} TABLES[SHARED_TABLES] = {
    [SINGLES] = {PATTERNS, {0, 0.01F, 0.15F}},
    [PAIRS] = {PATTERNS * PATTERNS, {0, 0.005F, 0.075F}},
    [TOPS] = {PATTERNS * PATTERNS, {0, 0, 0.15F}},
    [DIFFERENCES] = {PATTERNS * PATTERNS, {0, 0, 0.075F}},
    [FOUL] = {1, {0, 0.01F, 0.15F}},
    [TIER] = {ROLES * TIERS, {0, 0.03F, 0.4F}},
    [TIER_PAIR] = {TIERS * TIERS, {0, 0, 0.2F}},
    [RENJU_TIER] = {ROLES * ROLES * TIERS, {0, 0, 0.2F}},
    [PATTERN] = {ROLES * PATTERNS, {0, 0.03F, 0.4F}},
    [PATTERN_PAIR] = {PATTERNS * PATTERNS, {0, 0, 0.2F}},
    [SHAPE] = {SHAPES, {0, 0, 0.1F}},
    [BY_SHAPE] = {SHAPES * 4, {0, 0, 0.1F}},
    [BY_FAR_KIND] = {NEARS * KINDS * LEVELS, {0, 0.01F, 0.2F}},
    [BY_DISTANCE] = {NEARS * LINK_REACH * LEVELS, {0, 0, 0.2F}},
    [BY_NEAR] = {NEARS * 4, {0, 0, 0.2F}},
    [BOTH] = {NEARS * SUPPORTS * SUPPORTS, {0, 0, 0.2F}},
    [OFFSET] = {ROLES * OFFSETS, {0, 0, 0.5F}},
};

// Rows of weights that are so many vectors long, and one vector of them.
typedef struct {
    Factors *factors;
    Random *random;
    size_t first, stride;      // in vectors
    int shared[SHARED_TABLES]; // the first parameter of each table that the rows share, plus one
} Column;

static void share(Column *column, int row, SharedTable table, int index) {
    int *first = &column->shared[table];
    if (*first == 0)
        *first = 1 + add_parameters(column->factors, TABLES[table].size, TABLES[table].setup,
                                    column->random);
    add_term(&column->factors->terms[column->first + (size_t)row * column->stride],
             *first - 1 + index);
}

// A term for each pattern from TWO up, for each pair that such a pattern leads, and for the best
// two together.
static void add_crossing(Column *column, int row, const uint8_t *patterns) {
    for (int i = 0; i < DIRECTIONS && patterns[i] >= PATTERN_TWO; i++) {
        share(column, row, SINGLES, patterns[i]);
        for (int j = i + 1; j < DIRECTIONS; j++)
            share(column, row, PAIRS, patterns[i] * PATTERNS + patterns[j]);
    }
    share(column, row, TOPS, patterns[0] * PATTERNS + patterns[1]);
}

// The restricted side, which has few games, learns only how its best two patterns differ from the
// usual, and its fouls are all alike. A five is never evaluated.
static void add_crossings(Column *column) {
    uint8_t patterns[DIRECTIONS] = {PATTERN_DEAD};
    for (int number = 0; number < FIVE_CROSSING; number++, patterns_next(patterns)) {
        int restricted = CROSSINGS_PER_SET + number;
        if (number < BACKGROUND_CROSSINGS)
            continue;
        if (number != FOUL_CROSSING)
            add_crossing(column, number, patterns);
        if (patterns_look_foul(patterns)) {
            share(column, restricted, FOUL, 0);
        } else {
            add_crossing(column, restricted, patterns);
            share(column, restricted, DIFFERENCES, patterns[0] * PATTERNS + patterns[1]);
        }
    }
}

// Tiers and patterns come in pairs. Each has a term, and so has the pair.
static void add_pairs(Column *column) {
    for (int pair = 0; pair < (ROLES + 1) * TIERS * TIERS; pair++) {
        int restricted = pair / (TIERS * TIERS);
        int tiers[ROLES] = {pair / TIERS % TIERS, TIERS + pair % TIERS};
        share(column, FIRST_TIER_PAIR + pair, TIER_PAIR, pair % (TIERS * TIERS));
        for (int role = ROLE_MOVER; role < ROLES; role++) {
            share(column, FIRST_TIER_PAIR + pair, TIER, tiers[role]);
            if (restricted != ROLES)
                share(column, FIRST_TIER_PAIR + pair, RENJU_TIER,
                      restricted * ROLES * TIERS + tiers[role]);
        }
    }
    for (int pair = 0; pair < PATTERNS * PATTERNS; pair++) {
        int row = FIRST_PATTERN_PAIR + (pair / PATTERNS << PATTERN_BITS) + pair % PATTERNS;
        share(column, row, PATTERN, pair / PATTERNS);
        share(column, row, PATTERN, PATTERNS + pair % PATTERNS);
        share(column, row, PATTERN_PAIR, pair);
    }
}

// A link's near end is its leader and near kind, and its shape is that with the distance and the
// far kind. Each side's support has terms with parts of the shape, and the two supports have one
// together.
static void add_links(Column *column) {
    for (int link = 0; link < CELL_FEATURES - FIRST_LINK; link++) {
        int row = FIRST_LINK + link;
        int supports[2] = {link / SUPPORTS % SUPPORTS, link % SUPPORTS};
        int shape = link / (SUPPORTS * SUPPORTS);
        int near = shape / KINDS / LINK_REACH;
        share(column, row, SHAPE, shape);
        for (int side = 0; side < 2; side++) {
            if (supports[side] == SUPPORT_NONE)
                continue;
            int level = side * SUPPORTS + supports[side];
            int rough_level = side * 2 + (supports[side] >= SUPPORT_THREE);
            share(column, row, BY_SHAPE, shape * 4 + rough_level);
            share(column, row, BY_FAR_KIND, (near * KINDS + shape % KINDS) * LEVELS + level);
            share(column, row, BY_DISTANCE, shape / KINDS * LEVELS + level);
            share(column, row, BY_NEAR, near * 4 + rough_level);
        }
        if (supports[0] != SUPPORT_NONE && supports[1] != SUPPORT_NONE)
            share(column, row, BOTH, (near * SUPPORTS + supports[0]) * SUPPORTS + supports[1]);
    }
}

// An offset is the same with its rows and columns swapped.
static void add_offsets(Column *column) {
    for (int row = 0; row < ROLES * OFFSETS; row++) {
        int offset = row % OFFSETS;
        int swapped = offset % (FARTHEST + 1) * (FARTHEST + 1) + offset / (FARTHEST + 1);
        bool is_swapped = offset != NO_OFFSET && swapped < offset;
        share(column, CELL_FEATURES + row, OFFSET, is_swapped ? row - offset + swapped : row);
    }
}

void factors_init(Factors *factors, Random *random) {
    for (size_t part = 0; part < CHANNELS / VECTOR; part++) {
        size_t stride = CHANNELS / VECTOR;
        add_crossings(&(Column){factors, random, AT(crossing_rows) / VECTOR + part, stride, {0}});
        Column threats = {factors, random, AT(threat_rows) / VECTOR + part, stride, {0}};
        add_pairs(&threats);
        add_links(&threats);
    }
    for (size_t part = 0; part < GATES / VECTOR; part++) {
        Column moves = {factors, random, AT(move_rows) / VECTOR + part, GATES / VECTOR, {0}};
        add_pairs(&moves);
        add_links(&moves);
        add_offsets(&moves);
    }
    ParameterSetup biases = {0.3F, 0.1F, 2};
    add_plain(factors, AT(channel_biases), AT(first), biases, random);
    add_plain(factors, AT(first), AT(first_biases), (ParameterSetup){0, 0.12F, 0.5F}, random);
    add_plain(factors, AT(first_biases), AT(second), biases, random);
    add_plain(factors, AT(second), AT(second_biases), (ParameterSetup){0, 0.25F, 0.7F}, random);
    add_plain(factors, AT(second_biases), AT(gate), biases, random);
    add_plain(factors, AT(gate), AT(gate_biases), (ParameterSetup){0, 0.02F, 0.1F}, random);
    add_plain(factors, AT(gate_biases), AT(output), (ParameterSetup){0, 0.5F, 2}, random);
    add_plain(factors, AT(output), NETWORK_WEIGHTS, (ParameterSetup){0, 0.5F, 0.7F}, random);
    for (size_t i = AT(gate_biases); i < AT(output); i++)
        factors->base[i] = (float)GATE_ZERO / UNITY;
}

void factors_go_on_from(Factors *factors, const Network *network) {
    memset(factors->values, 0, sizeof factors->values);
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        factors->base[i] = (float)network->weights[i] / UNITY;
}

void factors_to_weights(const Factors *factors, float weights[NETWORK_WEIGHTS]) {
    for (size_t vector = 0; vector < NETWORK_VECTORS; vector++) {
        const ParameterSum *terms = &factors->terms[vector];
        float sums[VECTOR];
        memcpy(sums, factors->base + vector * VECTOR, sizeof sums);
        for (int term = 0; term < terms->count; term++)
            add_scaled(sums, 1, factors->values[terms->parameters[term]], VECTOR);
        for (size_t i = 0; i < VECTOR; i++)
            weights[vector * VECTOR + i] = fminf(fmaxf(sums[i], -MOST_WEIGHT), MOST_WEIGHT);
    }
}

void factors_pass_back(const Factors *factors, float gradient[NETWORK_WEIGHTS],
                       float (*slopes)[VECTOR]) {
    for (size_t vector = 0; vector < NETWORK_VECTORS; vector++, gradient += VECTOR) {
        if (dot(gradient, gradient, VECTOR) == 0)
            continue;
        const ParameterSum *terms = &factors->terms[vector];
        for (int term = 0; term < terms->count; term++)
            add_scaled(slopes[terms->parameters[term]], 1, gradient, VECTOR);
        memset(gradient, 0, VECTOR * sizeof *gradient);
    }
}
