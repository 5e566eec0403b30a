#include "fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "factors.h"

enum { LEAST_BATCH = 256, MOST_BATCH = 2048, BATCHES_PER_EPOCH = 400, HELD_OUT_PARTS = 64 };

// Adam, with weight decay and a learning rate that falls evenly to zero. It starts gently, or the
// first steps would leave a fifth of the units clipped for good.
static const float WARM_UP_STEPS = 300;
static const float WEIGHT_DECAY = 0.07F;
static const float MEAN_MEMORY = 0.9F;
static const float SQUARE_MEMORY = 0.995F;
static const float LEAST_SLOPE = 0.005F; // keeps a rarely seen parameter from taking large steps

// Each batch is shared by so many threads. It is no setting, since it changes the result.
enum { LEARNERS = 2 };

typedef struct Fitting Fitting;

typedef struct {
    _Alignas(CACHE_LINE) float gradient[NETWORK_WEIGHTS];
    float slopes[MOST_PARAMETERS][VECTOR];
    const Fitting *fitting;
    size_t learned; // samples so far
    Dealer dealer;
} Learner;

struct Fitting {
    _Alignas(CACHE_LINE) float weights[NETWORK_WEIGHTS];
    float means[MOST_PARAMETERS][VECTOR], squares[MOST_PARAMETERS][VECTOR];
    Factors factors;
    size_t batch, steps;
    float rate;
    Learner learners[LEARNERS];
};

static void descend(Fitting *fitting, float progress) {
    Factors *factors = &fitting->factors;
    float steps = (float)++fitting->steps;
    float rate = fitting->rate * fminf(steps / WARM_UP_STEPS, 1) * (1 - progress);
    float bias_correction = sqrtf(1 - powf(SQUARE_MEMORY, steps));
    for (int index = 0; index < factors->count; index++) {
        float *values = factors->values[index];
        float stride = rate * factors->rates[index];
#pragma GCC unroll 1
        for (int i = 0; i < VECTOR; i++) {
            float slope = 0;
            for (int learner = 0; learner < LEARNERS; learner++)
                slope += fitting->learners[learner].slopes[index][i];
            float *mean = &fitting->means[index][i];
            float *square = &fitting->squares[index][i];
            *mean += (1 - MEAN_MEMORY) * (slope - *mean);
            *square += (1 - SQUARE_MEMORY) * (slope * slope - *square);
            values[i] -= stride * (bias_correction * *mean / (sqrtf(*square) + LEAST_SLOPE) +
                                   WEIGHT_DECAY * values[i]);
        }
    }
    factors_to_weights(factors, fitting->weights);
}

static void shuffle(const TrainingGame **games, size_t count, Random *random) {
    for (; count > 1; count--) {
        size_t other = random_next(random) % count;
        const TrainingGame *last = games[count - 1];
        games[count - 1] = games[other];
        games[other] = last;
    }
}

static void *learn_share(void *context) {
    Learner *learner = context;
    const Fitting *fitting = learner->fitting;
    Losses losses = {0};
    const Sample *sample;
    while (losses.positions < fitting->batch / LEARNERS && (sample = dealer_next(&learner->dealer)))
        model_learn(fitting->weights, sample, &losses, learner->gradient);
    learner->learned += losses.positions;
    memset(learner->slopes, 0, (size_t)fitting->factors.count * sizeof *learner->slopes);
    factors_pass_back(&fitting->factors, learner->gradient, learner->slopes);
    return NULL;
}

// Returns how many samples have been learned in all.
static size_t learn_batch(Fitting *fitting) {
    Thread threads[LEARNERS];
    for (int i = 1; i < LEARNERS; i++)
        if (!thread_start(&threads[i], learn_share, &fitting->learners[i]))
            give_up("threads", "one could not be started");
    learn_share(&fitting->learners[0]);
    size_t learned = fitting->learners[0].learned;
    for (int i = 1; i < LEARNERS; i++) {
        thread_join(threads[i]);
        learned += fitting->learners[i].learned;
    }
    return learned;
}

static void report(Fitting *fitting, const TrainingGame *const *games, size_t count) {
    Dealer *dealer = &fitting->learners[0].dealer;
    dealer->games = games;
    dealer->game_count = count;
    Losses losses = {0};
    for (const Sample *sample; (sample = dealer_next(dealer));)
        model_learn(fitting->weights, sample, &losses, NULL);
    if (losses.choices > 0)
        fprintf(stderr, "on %zu positions held out, value error %.5f, policy loss %.4f\n",
                losses.positions, losses.squared_error / (double)losses.positions,
                losses.surprise / (double)losses.choices);
}

void fit(const TrainingGame **games, size_t game_count, int epochs, float rate,
         const Network *start, Random *random, Network *network) {
    size_t count = game_count - game_count / HELD_OUT_PARTS;
    size_t samples = 0;
    for (size_t i = 0; i < count; i++)
        samples += samples_in(games[i]);
    Fitting *fitting = allocate(sizeof *fitting);
    size_t batch = samples / BATCHES_PER_EPOCH;
    fitting->batch = batch < LEAST_BATCH ? LEAST_BATCH : batch > MOST_BATCH ? MOST_BATCH : batch;
    fitting->rate = rate;
    factors_init(&fitting->factors, random);
    if (start)
        factors_go_on_from(&fitting->factors, start);
    factors_to_weights(&fitting->factors, fitting->weights);
    for (Learner *learner = fitting->learners; learner < fitting->learners + LEARNERS; learner++) {
        learner->fitting = fitting;
        dealer_init(&learner->dealer);
    }
    for (size_t epoch = 1, learned = 0; epoch <= (size_t)epochs; epoch++) {
        shuffle(games, count, random);
        for (size_t i = 0; i < LEARNERS; i++) {
            Learner *learner = &fitting->learners[i];
            learner->dealer.random = (Random){random_next(random)};
            learner->dealer.games = games + count * i / LEARNERS;
            learner->dealer.game_count = count * (i + 1) / LEARNERS - count * i / LEARNERS;
        }
        while (learned < epoch * samples) {
            learned = learn_batch(fitting);
            descend(fitting, (float)learned / (float)samples / (float)epochs);
        }
    }
    if (count < game_count)
        report(fitting, games + count, game_count - count);
    for (int i = 0; i < NETWORK_WEIGHTS; i++)
        network->weights[i] = (int16_t)lroundf(fitting->weights[i] * UNITY);
    for (int i = 0; i < LEARNERS; i++)
        dealer_release(&fitting->learners[i].dealer);
    free(fitting);
}
