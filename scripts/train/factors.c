#include "factors.h"

#include <math.h>

// How a parameter starts, at random within `spread` of `centre`, and how fast it learns.
typedef struct {
    float centre, spread, pace;
} Schedule;

static int add_parameters(Factors *factors, int count, Schedule schedule, Random *random) {
    enum { STEPS = 1 << 20 };
    int first = factors->count;
    for (; factors->count < first + count; factors->count++) {
        factors->paces[factors->count] = schedule.pace;
        for (int i = 0; i < VECTOR; i++) {
            float lot = (float)random_below(random, 2 * STEPS) / STEPS - 1;
            factors->values[factors->count][i] = schedule.centre + schedule.spread * lot;
        }
    }
    return first;
}

static void add_term(ParameterSum *terms, int parameter) {
    terms->parameters[terms->count++] = (uint16_t)parameter;
}

// Gives each vector of the weights from `start` up to `end` a parameter of its own.
static void add_plain(Factors *factors, size_t start, size_t end, Schedule schedule,
                      Random *random) {
    for (size_t vector = start / VECTOR; vector < end / VECTOR; vector++)
        add_term(&factors->terms[vector], add_parameters(factors, 1, schedule, random));
}

// The first parameter of each table that crossings share.
typedef struct {
    int singles, pairs, tops;
} SharedTables;

static SharedTables add_tables(Factors *factors, Schedule schedule, Random *random) {
    Schedule for_pairs = {0, schedule.spread / 2, schedule.pace / 2};
    int singles = add_parameters(factors, PATTERNS, schedule, random);
    int pairs = add_parameters(factors, PATTERNS * PATTERNS, for_pairs, random);
    int tops =
        add_parameters(factors, PATTERNS * PATTERNS, (Schedule){0, 0, schedule.pace}, random);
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
                          Schedule schedule, Random *random) {
    Schedule from_zero = {0, 0, schedule.pace / 2};
    SharedTables tables = add_tables(factors, schedule, random);
    int differences = add_parameters(factors, PATTERNS * PATTERNS, from_zero, random);
    int foul = add_parameters(factors, 1, schedule, random);
    for (int number = 0; number < FIVE_CROSSING; number++) { // a five is never evaluated
        const uint8_t *patterns = crossing_patterns(number);
        ParameterSum *usual = &terms[(size_t)number * stride];
        ParameterSum *restricted = &terms[(size_t)(CROSSINGS_PER_SET + number) * stride];
        if (patterns[0] < least)
            continue;
        if (number != FOUL_CROSSING)
            add_shared(usual, tables, patterns, least);
        if (crossing_looks_foul(CROSSINGS_PER_SET + number)) {
            add_term(restricted, foul);
        } else {
            *restricted = *usual;
            add_term(restricted, differences + patterns[0] * PATTERNS + patterns[1]);
        }
    }
}

// The links of a group have a term for each hot cell and each warm one, a side's own or its
// rival's.
static void add_group(ParameterSum *terms, size_t stride, int first) {
    for (size_t hot = 0; hot <= MOST_SUPPORTERS; hot++) {
        for (size_t warm = 0; hot + warm <= MOST_SUPPORTERS; warm++) {
            size_t support = hot * SUPPORT_THREE + warm * SUPPORT_TWO;
            for (size_t cell = 0; cell < hot + warm; cell++) {
                add_term(&terms[support * stride], first + (cell >= hot));
                add_term(&terms[(LAST_IN_GROUP - support) * stride], first + 2 + (cell >= hot));
            }
        }
    }
}

// For one vector of each link's row.
static void add_links(Factors *factors, ParameterSum *terms, size_t stride, Random *random) {
    for (size_t group = 0; group < SUPPORT_LINKS; group += GROUP_LINKS)
        add_group(&terms[group * stride], stride,
                  add_parameters(factors, 4, (Schedule){0, 0, 0.05F}, random));
    for (size_t link = SUPPORT_LINKS; link < LINKS; link++)
        add_term(&terms[link * stride], add_parameters(factors, 1, (Schedule){0, 0, 0.1F}, random));
}

// An offset is the same with its rows and columns swapped.
static void add_offsets(Factors *factors, ParameterSum *terms, Random *random) {
    int first = add_parameters(factors, OFFSETS, (Schedule){0, 0, 1}, random);
    for (int offset = 0; offset < NO_OFFSET; offset++) {
        int swapped = offset % (FARTHEST + 1) * (FARTHEST + 1) + offset / (FARTHEST + 1);
        add_term(&terms[offset], first + (swapped < offset ? swapped : offset));
    }
    add_term(&terms[NO_OFFSET], first + NO_OFFSET);
}

void factors_init(Factors *factors, Random *random) {
    for (size_t part = 0; part < CHANNELS / VECTOR; part++) {
        add_crossings(factors, &factors->terms[AT(crossing_rows) / VECTOR + part],
                      CHANNELS / VECTOR, PATTERN_TWO, (Schedule){0, 0.01F, 0.15F}, random);
        add_links(factors, &factors->terms[AT(link_rows) / VECTOR + part], CHANNELS / VECTOR,
                  random);
    }
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        ParameterSum *terms = &factors->terms[AT(move_rows) / VECTOR + role * ROLE_FEATURES];
        add_crossings(factors, terms, 1, PATTERN_ONE, (Schedule){0, 0.01F, 0.5F}, random);
        add_offsets(factors, terms + CROSSINGS, random);
    }
    Schedule biases = {0.3F, 0.1F, 2};
    add_plain(factors, AT(channel_biases), AT(first), biases, random);
    add_plain(factors, AT(first), AT(first_biases), (Schedule){0, 0.15F, 0.7F}, random);
    add_plain(factors, AT(first_biases), AT(second), biases, random);
    add_plain(factors, AT(second), AT(second_biases), (Schedule){0, 0.25F, 0.7F}, random);
    add_plain(factors, AT(second_biases), AT(gate), biases, random);
    add_plain(factors, AT(gate), AT(gate_biases), (Schedule){0, 0.05F, 0.3F}, random);
    add_plain(factors, AT(gate_biases), AT(output), biases, random);
    add_plain(factors, AT(output), NETWORK_WEIGHTS, (Schedule){0, 0.5F, 0.7F}, random);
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
