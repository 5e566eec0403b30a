#include "factors.h"

#include <math.h>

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

// The first parameter of each table that crossings share.
typedef struct {
    int singles, pairs, tops;
} SharedTables;

static SharedTables add_tables(Factors *factors, ParameterSetup setup, Random *random) {
    ParameterSetup for_pairs = {0, setup.spread / 2, setup.rate / 2};
    int singles = add_parameters(factors, PATTERNS, setup, random);
    int pairs = add_parameters(factors, PATTERNS * PATTERNS, for_pairs, random);
    int tops =
        add_parameters(factors, PATTERNS * PATTERNS, (ParameterSetup){0, 0, setup.rate}, random);
    return (SharedTables){singles, pairs, tops};
}

// A term for each pattern from `least` up, for each pair that such a pattern leads, and for the
// best two together.
static void add_shared(ParameterSum *terms, SharedTables tables, const uint8_t *patterns,
                       Pattern least) {
    for (int i = 0; i < DIRECTIONS && patterns[i] >= least; i++) {
        add_term(terms, tables.singles + patterns[i]);
        for (int j = i + 1; j < DIRECTIONS; j++)
            add_term(terms, tables.pairs + patterns[i] * PATTERNS + patterns[j]);
    }
    add_term(terms, tables.tops + patterns[0] * PATTERNS + patterns[1]);
}

// For one vector of each crossing's row. The restricted side, which has few games, learns only how
// its best two patterns differ from the usual, and its fouls are all alike.
static void add_crossings(Factors *factors, ParameterSum *terms, size_t stride, Pattern least,
                          ParameterSetup setup, Random *random) {
    ParameterSetup from_zero = {0, 0, setup.rate / 2};
    SharedTables tables = add_tables(factors, setup, random);
    int differences = add_parameters(factors, PATTERNS * PATTERNS, from_zero, random);
    int foul = add_parameters(factors, 1, setup, random);
    uint8_t patterns[DIRECTIONS] = {PATTERN_DEAD};
    // A five is never evaluated.
    for (int number = 0; number < FIVE_CROSSING; number++, patterns_next(patterns)) {
        ParameterSum *usual = &terms[(size_t)number * stride];
        ParameterSum *restricted = &terms[(size_t)(CROSSINGS_PER_SET + number) * stride];
        if (patterns[0] < least)
            continue;
        if (number != FOUL_CROSSING)
            add_shared(usual, tables, patterns, least);
        if (patterns_look_foul(patterns)) {
            add_term(restricted, foul);
        } else {
            *restricted = *usual;
            add_term(restricted, differences + patterns[0] * PATTERNS + patterns[1]);
        }
    }
}

// The links of a group have a term for each supporting cell, by its kind and its side.
static void add_group(ParameterSum *terms, size_t stride, int first) {
    for (size_t threes = 0; threes <= MOST_SUPPORTERS; threes++) {
        for (size_t twos = 0; threes + twos <= MOST_SUPPORTERS; twos++) {
            size_t support = threes * SUPPORT_THREE + twos * SUPPORT_TWO;
            for (size_t cell = 0; cell < threes + twos; cell++) {
                add_term(&terms[support * stride], first + (cell >= threes));
                add_term(&terms[(LAST_IN_GROUP - support) * stride], first + 2 + (cell >= threes));
            }
        }
    }
}

// For one vector of each link's row.
static void add_links(Factors *factors, ParameterSum *terms, size_t stride, Random *random) {
    for (size_t group = 0; group < SUPPORT_LINKS; group += GROUP_LINKS)
        add_group(&terms[group * stride], stride,
                  add_parameters(factors, 4, (ParameterSetup){0, 0, 0.05F}, random));
    for (size_t link = SUPPORT_LINKS; link < LINKS; link++)
        add_term(&terms[link * stride],
                 add_parameters(factors, 1, (ParameterSetup){0, 0, 0.1F}, random));
}

// An offset is the same with its rows and columns swapped.
static void add_offsets(Factors *factors, ParameterSum *terms, Random *random) {
    int first = add_parameters(factors, OFFSETS, (ParameterSetup){0, 0, 1}, random);
    for (int offset = 0; offset < NO_OFFSET; offset++) {
        int swapped = offset % (FARTHEST + 1) * (FARTHEST + 1) + offset / (FARTHEST + 1);
        add_term(&terms[offset], first + (swapped < offset ? swapped : offset));
    }
    add_term(&terms[NO_OFFSET], first + NO_OFFSET);
}

void factors_init(Factors *factors, Random *random) {
    for (size_t part = 0; part < CHANNELS / VECTOR; part++) {
        add_crossings(factors, &factors->terms[AT(crossing_rows) / VECTOR + part],
                      CHANNELS / VECTOR, PATTERN_TWO, (ParameterSetup){0, 0.01F, 0.15F}, random);
        add_links(factors, &factors->terms[AT(link_rows) / VECTOR + part], CHANNELS / VECTOR,
                  random);
    }
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        ParameterSum *terms = &factors->terms[AT(move_rows) / VECTOR + role * ROLE_FEATURES];
        add_crossings(factors, terms, 1, PATTERN_ONE, (ParameterSetup){0, 0.01F, 0.5F}, random);
        add_offsets(factors, terms + CROSSINGS, random);
    }
    ParameterSetup biases = {0.3F, 0.1F, 2};
    add_plain(factors, AT(channel_biases), AT(first), biases, random);
    add_plain(factors, AT(first), AT(first_biases), (ParameterSetup){0, 0.15F, 0.7F}, random);
    add_plain(factors, AT(first_biases), AT(second), biases, random);
    add_plain(factors, AT(second), AT(second_biases), (ParameterSetup){0, 0.25F, 0.7F}, random);
    add_plain(factors, AT(second_biases), AT(gate), biases, random);
    add_plain(factors, AT(gate), AT(gate_biases), (ParameterSetup){0, 0.05F, 0.3F}, random);
    add_plain(factors, AT(gate_biases), AT(output), biases, random);
    add_plain(factors, AT(output), NETWORK_WEIGHTS, (ParameterSetup){0, 0.5F, 0.7F}, random);
}

void factors_to_weights(const Factors *factors, float weights[NETWORK_WEIGHTS]) {
    for (size_t vector = 0; vector < NETWORK_VECTORS; vector++) {
        const ParameterSum *terms = &factors->terms[vector];
        float sums[VECTOR] = {0};
        for (int term = 0; term < terms->count; term++)
            add_scaled(sums, 1, factors->values[terms->parameters[term]], VECTOR);
        for (size_t i = 0; i < VECTOR; i++)
            weights[vector * VECTOR + i] = fminf(fmaxf(sums[i], -MOST_WEIGHT), MOST_WEIGHT);
    }
}

void factors_pass_back(const Factors *factors, const float gradient[NETWORK_WEIGHTS],
                       float (*slopes)[VECTOR]) {
    for (size_t vector = 0; vector < NETWORK_VECTORS; vector++) {
        const ParameterSum *terms = &factors->terms[vector];
        bool is_used = dot(gradient + vector * VECTOR, gradient + vector * VECTOR, VECTOR) > 0;
        for (int term = 0; is_used && term < terms->count; term++)
            add_scaled(slopes[terms->parameters[term]], 1, gradient + vector * VECTOR, VECTOR);
    }
}
