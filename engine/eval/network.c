#include "eval/network.h"

#include <stdlib.h>
#include <string.h>

#include "eval/kernels.h"

static const Kernels *kernels(void) {
#ifdef TTT_AVX2
    if (__builtin_cpu_supports("avx2"))
        return &AVX2_KERNELS;
#endif
    return &BASIC_KERNELS;
}

void network_start(const Network *network, Role restricted, Accumulators *accumulators) {
    for (size_t role = ROLE_MOVER; role < ROLES; role++)
        memcpy(accumulators->channels + role * CHANNELS,
               network->layers.channel_biases[role == restricted], CHANNELS * sizeof(int16_t));
}

void network_advance(const Network *network, const Accumulators *from, const CellChange *changes,
                     int count, Side mover, Accumulators *to) {
    kernels()->advance(&network->layers, from, changes, count, mover, to);
}

void network_inputs(const Network *network, const Accumulators *accumulators, const Scene *scene,
                    const int16_t *threats, int count, Inputs *inputs) {
    memcpy(inputs->values, accumulators, sizeof *accumulators);
    kernels()->pool(&network->layers, scene, threats, count, inputs);
}

int network_value(const Network *network, const Inputs *inputs) {
    const NetworkLayers *layers = &network->layers;
    Layer first = {INPUTS, FIRST_WIDTH, (const int16_t *)layers->first, layers->first_biases};
    Layer second = {FIRST_WIDTH, SECOND_WIDTH, (const int16_t *)layers->second,
                    layers->second_biases};
    int16_t first_outputs[FIRST_WIDTH];
    int16_t second_outputs[SECOND_WIDTH];
    kernels()->layer(&first, inputs->values, first_outputs);
    kernels()->layer(&second, first_outputs, second_outputs);
    int sum = 0;
    for (int i = 0; i < SECOND_WIDTH; i++)
        sum += second_outputs[i] * layers->output[i];
    return in_units(sum, SCORE_UNIT, MAX_EVALUATION);
}

void network_policy(const Network *network, const Inputs *inputs, const Scene *scene,
                    const int16_t *moves, int count, int16_t *policy) {
    const NetworkLayers *layers = &network->layers;
    Layer layer = {INPUTS, GATES, (const int16_t *)layers->gate, layers->gate_biases};
    int16_t gate[GATES];
    kernels()->layer(&layer, inputs->values, gate);
    kernels()->policy(layers, gate, scene, moves, count, policy);
}

// So many points of score multiply the odds of winning by e, by scripts/train/calibrate. It differs
// from SCORE_UNIT as far as the scores that the network learned differ from how games turn out.
enum { POINTS_PER_LOGIT = 205 };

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
