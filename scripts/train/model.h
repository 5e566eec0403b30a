// The engine's network in floating point, with the gradient of its losses.
#ifndef TTT_TRAIN_MODEL_H
#define TTT_TRAIN_MODEL_H

#include <stddef.h>

#include "samples.h"

// Weights and gradients are arrays of NETWORK_WEIGHTS floats. This is where a field starts in one.
#define AT(field) (offsetof(NetworkLayers, field) / sizeof(int16_t))

static const float MOST_WEIGHT = (float)CEILING / UNITY;

// Totals over samples.
typedef struct {
    double squared_error; // of the value
    double surprise;      // the cross entropy of the policy
    size_t positions, choices;
} Losses;

// Left to itself, a compiler vectorises the wrong loops round these two. Counts are multiples of 8.
typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));

static inline float dot(const float *left, const float *right, size_t count) {
    Floats sums = {0};
    for (size_t i = 0; i < count; i += 8)
        sums += *(const Floats *)(left + i) * *(const Floats *)(right + i);
    return (sums[0] + sums[4] + sums[2] + sums[6]) + (sums[1] + sums[5] + sums[3] + sums[7]);
}

static inline void add_scaled(float *sums, float scale, const float *terms, size_t count) {
    for (size_t i = 0; i < count; i += 8)
        *(Floats *)(sums + i) += scale * *(const Floats *)(terms + i);
}

// Adds the sample's losses, and their gradient unless that is NULL.
void model_learn(const float *weights, const Sample *sample, Losses *losses, float *gradient);

#endif
