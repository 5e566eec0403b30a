// The loops of kernels.h, for vectors of any length. The file that includes this gives KERNEL, the
// attributes of a function; Words and Sums, vectors of 16-bit and 32-bit numbers; and these:
//
//     larger, smaller   of each two words
//     multiply_pairs    each sum is that of two neighbouring products
//     add_pairs         the sums of neighbouring numbers of a and then of b, in each 16 bytes
//     fold              the sum of a vector's parts of 16 bytes
#include <string.h>

#include "eval/kernels.h"

// Words are unsigned so that their sums may wrap round, but all else takes them as signed.
enum { WORDS = sizeof(Words) / sizeof(int16_t), ROW = CHANNELS / WORDS, MOVE_ROW = GATES / WORDS };

// A loop from 0 to before `end` that is unrolled, so that its vectors can stay in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define UNROLLED(i, end) _Pragma("GCC unroll 8") for (unsigned i = 0; i < (end); i++)

KERNEL static inline Words load(const int16_t *words, size_t vector) {
    Words loaded;
    memcpy(&loaded, words + vector * WORDS, sizeof loaded);
    return loaded;
}

KERNEL static inline void store(int16_t *words, size_t vector, Words stored) {
    memcpy(words + vector * WORDS, &stored, sizeof stored);
}

KERNEL static inline Words clip(Words words) {
    return smaller(larger(words, (Words){0}), (Words){0} + CEILING);
}

// The total of each of four vectors.
KERNEL static inline FourSums totals(const Sums sums[4]) {
    return fold(add_pairs(add_pairs(sums[0], sums[1]), add_pairs(sums[2], sums[3])));
}

KERNEL static void advance(const NetworkLayers *layers, const Accumulators *from,
                           const CellChange *changes, int count, Side mover, Accumulators *to) {
    Words sums[2][ROW];
    UNROLLED (i, 2 * ROW)
        sums[i / ROW][i % ROW] = load(from->channels, i ^ (size_t)opponent(mover) * ROW);
    for (const CellChange *change = changes; change < changes + count; change++) {
        UNROLLED (side, 2) {
            size_t before = crossing_number(crossing_of(change->before, side));
            size_t after = crossing_number(crossing_of(change->after, side));
            UNROLLED (i, ROW)
                sums[side][i] +=
                    load(layers->crossing_rows[after], i) - load(layers->crossing_rows[before], i);
        }
    }
    UNROLLED (i, 2 * ROW)
        store(to->channels, i ^ (size_t)mover * ROW, sums[i / ROW][i % ROW]);
}

// Adds a cell's rows for one ray to its sums. Rows are so many vectors long.
KERNEL __attribute__((always_inline)) static inline void add_ray(Words *sums, const int16_t *rows,
                                                                 size_t vectors, RayFeatures ray) {
    size_t width = vectors * WORDS;
    const int16_t *links = rows + ray.first_link * width;
    UNROLLED (i, vectors) {
        sums[i] += load(rows + ray.pattern_pair * width, i);
        UNROLLED (gap, LINK_REACH)
            sums[i] += load(links + scaled_link(ray, (int)gap + 1) * (width / END_SCALE), i) +
                       load(links + scaled_link(ray, -(int)gap - 1) * (width / END_SCALE), i);
    }
}

KERNEL static void pool(const NetworkLayers *layers, const Scene *scene, const int16_t *threats,
                        int count, Inputs *inputs) {
    Words sum[ROW] = {{0}};
    Words maximum[ROW] = {{0}};
    for (int threat = 0; threat < count; threat++) {
        int spot = threats[threat];
        Words cell[ROW];
        UNROLLED (i, ROW)
            cell[i] = load(layers->threat_rows[tier_feature(scene, spot)], i);
        uint32_t pairs = pattern_pairs(scene, spot);
#pragma GCC unroll 1 // or it runs out of registers
        for (Direction direction = ACROSS; direction < DIRECTIONS; direction++)
            add_ray(cell, (const int16_t *)layers->threat_rows, ROW,
                    ray_features(scene, spot, pairs, direction));
        UNROLLED (i, ROW) {
            sum[i] = smaller(sum[i] + (clip(cell[i]) >> SUM_SHIFT), (Words){0} + CEILING);
            maximum[i] = larger(maximum[i], cell[i]);
        }
    }
    UNROLLED (i, ROW) {
        store(inputs->values + SUM_INPUTS, i, sum[i]);
        store(inputs->values + MAXIMUM_INPUTS, i, maximum[i]);
    }
}

KERNEL static void layer(const Layer *layer, const int16_t *inputs, int16_t *outputs) {
    size_t vectors = (size_t)layer->inputs / WORDS;
    const int16_t *weights = layer->weights;
    for (int first = 0; first < layer->outputs; first += 8, weights += 8 * vectors * WORDS) {
        Sums sums[8] = {{0}};
        for (size_t vector = 0; vector < vectors; vector++) {
            Words clipped = clip(load(inputs, vector));
            UNROLLED (i, 8)
                sums[i] += multiply_pairs(clipped, load(weights, i * vectors + vector));
        }
        FourSums eight[2] = {totals(sums) >> FRACTION_BITS, totals(sums + 4) >> FRACTION_BITS};
        int32_t results[8];
        memcpy(results, eight, sizeof results);
        int16_t words[8];
        for (int i = 0; i < 8; i++)
            words[i] = (int16_t)clamp(results[i] + layer->biases[first + i], 0, CEILING);
        memcpy(outputs + first, words, sizeof words);
    }
}

KERNEL static void rate_moves(const NetworkLayers *layers, const int16_t gate[GATES],
                              const Scene *scene, const int16_t *moves, int count,
                              int16_t *policy) {
    OffsetParts parts;
    offset_parts_find(scene, &parts);
    for (int move = 0; move < count; move++) {
        int spot = moves[move];
        Words cell[MOVE_ROW];
        UNROLLED (i, MOVE_ROW)
            cell[i] = load(layers->move_rows[tier_feature(scene, spot)], i) +
                      load(layers->move_rows[offset_feature(&parts, spot, ROLE_MOVER)], i) +
                      load(layers->move_rows[offset_feature(&parts, spot, ROLE_OPPONENT)], i);
        uint32_t pairs = pattern_pairs(scene, spot);
        UNROLLED (direction, DIRECTIONS)
            add_ray(cell, (const int16_t *)layers->move_rows, MOVE_ROW,
                    ray_features(scene, spot, pairs, direction));
        Sums sums = {0};
        UNROLLED (i, MOVE_ROW)
            sums += multiply_pairs(clip(cell[i]), load(gate, i) - GATE_ZERO);
        FourSums four = fold(sums);
        policy[move] =
            (int16_t)in_units(four[0] + four[1] + four[2] + four[3], POLICY_UNIT, MAX_POLICY);
    }
}
