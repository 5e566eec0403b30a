// The loops have fixed lengths, which lets a compiler use whatever vectors its target has.
#include "eval/kernels.h"

#include <string.h>

enum { STRIDE = 16 };

void advance_portable(const NetworkLayers *layers, const Accumulators *from,
                      const CellChange *changes, int count, Side mover, Accumulators *to) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int16_t sums[CHANNELS];
        memcpy(sums, from->channels + channels_of(side, opponent(mover)), sizeof sums);
        for (const CellChange *change = changes; change < changes + count; change++) {
            const int16_t *before = row_of(layers, change->before, side);
            const int16_t *after = row_of(layers, change->after, side);
#pragma GCC unroll 4
            for (int i = 0; i < CHANNELS; i++)
                sums[i] = (int16_t)(sums[i] + after[i] - before[i]);
        }
        memcpy(to->channels + channels_of(side, mover), sums, sizeof sums);
    }
}

void add_links_portable(const NetworkLayers *layers, const int16_t *from, const Links *links,
                        int16_t *to) {
    int16_t sums[CHANNELS];
    memcpy(sums, from, sizeof sums);
    for (int link = 0; link < links->count; link++) {
        const int16_t *row = layers->link_rows[links->numbers[link]];
#pragma GCC unroll 4
        for (int i = 0; i < CHANNELS; i++)
            sums[i] = (int16_t)(sums[i] + row[i]);
    }
    memcpy(to, sums, sizeof sums);
}

static int dot(const int16_t *left, const int16_t *right) {
    int sum = 0;
    for (int i = 0; i < STRIDE; i++)
        sum += left[i] * right[i];
    return sum;
}

void layer_portable(Layer layer, const int16_t *inputs, int16_t *outputs) {
    int16_t clipped[INPUTS];
    for (int start = 0; start < layer.inputs; start += STRIDE)
        for (int i = 0; i < STRIDE; i++)
            clipped[start + i] = (int16_t)clamp(inputs[start + i], 0, CEILING);
    const int16_t *weights = layer.weights;
    for (int output = 0; output < layer.outputs; output++) {
        int sum = 0;
        for (int start = 0; start < layer.inputs; start += STRIDE, weights += STRIDE)
            sum += dot(clipped + start, weights);
        outputs[output] = (int16_t)clamp((sum >> FRACTION_BITS) + layer.biases[output], 0, CEILING);
    }
}

void policy_portable(const NetworkLayers *layers, const int16_t gate[GATES],
                     const MoveFeatures *moves, int count, int16_t *policy) {
    for (int move = 0; move < count; move++) {
        int16_t sums[GATES] = {0};
        for (int feature = 0; feature < FEATURES_PER_MOVE; feature++)
            for (int i = 0; i < GATES; i++)
                sums[i] = (int16_t)(sums[i] + layers->move_rows[moves[move].rows[feature]][i]);
        policy[move] = (int16_t)in_units(dot(sums, gate), POLICY_UNIT, MAX_POLICY);
    }
}
