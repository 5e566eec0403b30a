#include "fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "factors.h"

enum { LEAST_BATCH = 256, MOST_BATCH = 2048, BATCHES_PER_EPOCH = 400, HELD_OUT_PARTS = 32 };

// Adam, with weight decay and a learning rate that falls evenly to zero. It starts gently, or the
// first steps would leave a fifth of the units clipped for good.
static const float LEARNING_RATE = 0.02F;
static const float WARM_UP_STEPS = 300;
static const float WEIGHT_DECAY = 0.07F;
static const float MEAN_MEMORY = 0.9F;
static const float SQUARE_MEMORY = 0.995F;
static const float LEAST_SLOPE = 0.005F; // keeps a rarely seen parameter from taking large steps

typedef struct {
    float weights[NETWORK_WEIGHTS], gradient[NETWORK_WEIGHTS];
    float slopes[MOST_PARAMETERS][VECTOR];
    float means[MOST_PARAMETERS][VECTOR], squares[MOST_PARAMETERS][VECTOR];
    Factors factors;
    size_t steps, total_steps;
} Fitting;

static void descend(Fitting *fitting) {
    Factors *factors = &fitting->factors;
    factors_pass_back(factors, fitting->gradient, fitting->slopes);
    float steps = (float)++fitting->steps;
    float rate =
        LEARNING_RATE * fminf(steps / WARM_UP_STEPS, 1) * (1 - steps / (float)fitting->total_steps);
    float bias_correction = sqrtf(1 - powf(SQUARE_MEMORY, steps));
    for (int index = 0; index < factors->count; index++) {
        float *values = factors->values[index];
        float stride = rate * factors->rates[index];
#pragma GCC unroll 1
        for (int i = 0; i < VECTOR; i++) {
            float slope = fitting->slopes[index][i];
            float *mean = &fitting->means[index][i];
            float *square = &fitting->squares[index][i];
            *mean += (1 - MEAN_MEMORY) * (slope - *mean);
            *square += (1 - SQUARE_MEMORY) * (slope * slope - *square);
            values[i] -= stride * (bias_correction * *mean / (sqrtf(*square) + LEAST_SLOPE) +
                                   WEIGHT_DECAY * values[i]);
        }
    }
    memset(fitting->gradient, 0, sizeof fitting->gradient);
    memset(fitting->slopes, 0, (size_t)factors->count * sizeof *fitting->slopes);
    factors_to_weights(factors, fitting->weights);
}

static void shuffle(Sample **samples, size_t count, Random *random) {
    for (; count > 1; count--) {
        size_t other = random_next(random) % count;
        Sample *last = samples[count - 1];
        samples[count - 1] = samples[other];
        samples[other] = last;
    }
}

static void fetch_ahead(const Sample *sample) {
    enum { CACHE_LINE = 64, USUAL_BYTES = 1280 };
    for (uintptr_t offset = 0; offset < USUAL_BYTES; offset += CACHE_LINE)
        __builtin_prefetch((const char *)sample + offset);
}

static void run_epoch(Fitting *fitting, Sample *const *samples, size_t count, size_t batch) {
    Losses losses = {0};
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(samples[(i + 1) % count]);
        model_learn(fitting->weights, samples[i], &losses, fitting->gradient);
        if ((i + 1) % batch == 0)
            descend(fitting);
    }
}

static void report(const Fitting *fitting, const Samples *samples, size_t first) {
    Losses losses = {0};
    for (size_t i = first; i < samples->count; i++)
        model_learn(fitting->weights, samples->items[i], &losses, NULL);
    if (losses.choices > 0)
        fprintf(stderr, "%zu positions; on those held out, value error %.5f, policy loss %.4f\n",
                samples->count, losses.squared_error / (double)losses.positions,
                losses.surprise / (double)losses.choices);
}

void fit(Samples *samples, int epochs, Random *random, Network *network) {
    size_t count = samples->count - samples->count / HELD_OUT_PARTS;
    size_t batch = count / BATCHES_PER_EPOCH;
    batch = batch < LEAST_BATCH ? LEAST_BATCH : batch > MOST_BATCH ? MOST_BATCH : batch;
    Fitting *fitting = allocate(sizeof *fitting);
    fitting->total_steps = count / batch * (size_t)epochs;
    factors_init(&fitting->factors, random);
    factors_to_weights(&fitting->factors, fitting->weights);
    for (int epoch = 0; epoch < epochs; epoch++) {
        shuffle(samples->items, count, random);
        run_epoch(fitting, samples->items, count, batch);
    }
    report(fitting, samples, count);
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        network->weights[i] = (int16_t)lroundf(fitting->weights[i] * UNITY);
    free(fitting);
}
