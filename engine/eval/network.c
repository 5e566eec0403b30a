#include "eval/network.h"

#include <stdlib.h>
#include <string.h>

#include "eval/kernels.h"

#ifdef TTT_AVX2
#define KERNEL(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#elif defined __wasm_simd128__
#define KERNEL(name) name##_wasm
#else
#define KERNEL(name) name##_portable
#endif

void network_start(const Network *network, Role restricted, Accumulators *accumulators) {
    for (size_t role = ROLE_MOVER; role < ROLES; role++)
        memcpy(accumulators->channels + role * CHANNELS,
               network->layers.channel_biases[role == restricted], CHANNELS * sizeof(int16_t));
}

void network_advance(const Network *network, const Accumulators *from, const CellChange *changes,
                     int count, Side mover, Accumulators *to) {
    KERNEL(advance)(&network->layers, from, changes, count, mover, to);
}

void network_add_links(const Network *network, const Accumulators *from, const Links links[ROLES],
                       Accumulators *to) {
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        size_t at = role * CHANNELS;
        KERNEL(add_links)(&network->layers, from->channels + at, &links[role], to->channels + at);
    }
}

int network_value(const Network *network, const Accumulators *accumulators) {
    const NetworkLayers *layers = &network->layers;
    Layer first = {INPUTS, FIRST_WIDTH, (const int16_t *)layers->first, layers->first_biases};
    Layer second = {FIRST_WIDTH, SECOND_WIDTH, (const int16_t *)layers->second,
                    layers->second_biases};
    int16_t first_outputs[FIRST_WIDTH];
    int16_t second_outputs[SECOND_WIDTH];
    KERNEL(layer)(first, accumulators->channels, first_outputs);
    KERNEL(layer)(second, first_outputs, second_outputs);
    int sum = 0;
    for (int i = 0; i < SECOND_WIDTH; i++)
        sum += second_outputs[i] * layers->output[i];
    return in_units(sum, SCORE_UNIT, MAX_EVALUATION);
}

void network_policy(const Network *network, const Accumulators *accumulators,
                    const MoveFeatures *moves, int count, int16_t *policy) {
    const NetworkLayers *layers = &network->layers;
    Layer layer = {INPUTS, GATES, (const int16_t *)layers->gate, layers->gate_biases};
    int16_t gate[GATES];
    KERNEL(layer)(layer, accumulators->channels, gate);
    KERNEL(policy)(layers, gate, moves, count, policy);
}

// So many points of score multiply the odds of winning by e, by scripts/train/calibrate. It is more
// than SCORE_UNIT, because the network learns from scores that are surer than games turn out.
enum { POINTS_PER_LOGIT = 280 };

// The logistic curve, by whole numbers so that every machine agrees: (1 + x/1024)^1024 is near e^x.
int expectation(int score) {
    enum { ONE = 1 << 19, SQUARINGS = 10, MOST_LOGITS = 8 };
    long long points = abs(score);
    if (points >= (long long)MOST_LOGITS * POINTS_PER_LOGIT)
        return score > 0 ? CERTAINTY - 1 : 1 - CERTAINTY;
    long long odds = ONE + (points * ONE / POINTS_PER_LOGIT >> SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++)
        odds = odds * odds / ONE;
    int lead = (int)(CERTAINTY * (odds - ONE) / (odds + ONE));
    return score > 0 ? lead : -lead;
}
