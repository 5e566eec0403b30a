#include "model.h"

#include <float.h>
#include <math.h>
#include <string.h>

// The policy's loss counts for less than the value's in the inputs, which they share.
static const float POLICY_SHARE = 0.15F;
// Adding the same to every logit changes no chance, so only this keeps them near zero.
static const float DRIFT_PENALTY = 0.005F;
static const float NEGLIGIBLE_CHANCE = 0.001F; // most moves have less, and are passed over

static const float SUM_SCALE = 1.0F / (1 << SUM_SHIFT);

typedef struct {
    size_t weights, biases;
    size_t inputs, outputs;
} LayerPlace;

static const LayerPlace FIRST = {AT(first), AT(first_biases), INPUTS, FIRST_WIDTH};
static const LayerPlace SECOND = {AT(second), AT(second_biases), FIRST_WIDTH, SECOND_WIDTH};
static const LayerPlace GATE = {AT(gate), AT(gate_biases), INPUTS, GATES};

// One sample's way through the network. A slope is the loss's derivative by an activation.
typedef struct {
    const float *weights;
    float *gradient;
    const Sample *sample;
    float inputs[INPUTS], input_slopes[INPUTS];
    float (*threats)[CHANNELS]; // each one's clipped sum
} Pass;

static inline float clip(float value) {
    return fminf(fmaxf(value, 0), MOST_WEIGHT);
}

static inline bool is_clipped(float value) {
    return value <= 0 || value >= MOST_WEIGHT;
}

static inline void layer_forward(const Pass *pass, LayerPlace layer, const float *inputs,
                                 float *outputs) {
    for (size_t i = 0; i < layer.outputs; i++)
        outputs[i] =
            clip(pass->weights[layer.biases + i] +
                 dot(inputs, pass->weights + layer.weights + i * layer.inputs, layer.inputs));
}

static inline void layer_backward(const Pass *pass, LayerPlace layer, const float *inputs,
                                  const float *outputs, const float *slopes, float *input_slopes) {
    for (size_t i = 0; i < layer.outputs; i++) {
        if (is_clipped(outputs[i]))
            continue;
        size_t row = layer.weights + i * layer.inputs;
        pass->gradient[layer.biases + i] += slopes[i];
        add_scaled(pass->gradient + row, slopes[i], inputs, layer.inputs);
        add_scaled(input_slopes, slopes[i], pass->weights + row, layer.inputs);
    }
}

static size_t bias_row(const Sample *sample, size_t role) {
    return AT(channel_biases) + (sample->restricted == role ? CHANNELS : 0);
}

static size_t counted_row(RowCount count) {
    return AT(crossing_rows) + (size_t)count.row * CHANNELS;
}

static inline void features_forward(const float *rows, size_t width, const uint16_t *features,
                                    int count, float *outputs) {
    Floats sums[CHANNELS / 8] = {{0}};
    for (int feature = 0; feature < count; feature++)
        for (size_t i = 0; i < width / 8; i++)
            sums[i] += ((const Floats *)(rows + features[feature] * width))[i];
    memcpy(outputs, sums, width * sizeof *outputs);
    for (size_t i = 0; i < width; i++)
        outputs[i] = clip(outputs[i]);
}

static inline void features_backward(float *rows, size_t width, const uint16_t *features, int count,
                                     const float *outputs, float *slopes) {
    for (size_t i = 0; i < width; i++)
        slopes[i] = is_clipped(outputs[i]) ? 0 : slopes[i];
    for (int feature = 0; feature < count; feature++)
        add_scaled(rows + features[feature] * width, 1, slopes, width);
}

static void inputs_forward(Pass *pass) {
    const Sample *sample = pass->sample;
    float sums[INPUTS] = {0};
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        float channels[CHANNELS];
        memcpy(channels, pass->weights + bias_row(sample, role), sizeof channels);
        for (int i = 0; i < sample->row_counts[role]; i++) {
            RowCount count = sample->rows[role][i];
            add_scaled(channels, count.times, pass->weights + counted_row(count), CHANNELS);
        }
        memcpy(sums + role * CHANNELS, channels, sizeof channels);
    }
    for (int threat = 0; threat < sample->threat_count; threat++) {
        float *cell = pass->threats[threat];
        features_forward(pass->weights + AT(threat_rows), CHANNELS, sample->threats[threat],
                         FEATURES_PER_CELL, cell);
        add_scaled(sums + SUM_INPUTS, SUM_SCALE, cell, CHANNELS);
        for (size_t i = 0; i < CHANNELS; i++)
            sums[MAXIMUM_INPUTS + i] = fmaxf(sums[MAXIMUM_INPUTS + i], cell[i]);
    }
    for (size_t i = 0; i < INPUTS; i++)
        pass->inputs[i] = clip(sums[i]);
}

static void inputs_backward(Pass *pass) {
    const Sample *sample = pass->sample;
    float slopes[INPUTS];
    for (size_t i = 0; i < INPUTS; i++)
        slopes[i] = is_clipped(pass->inputs[i]) ? 0 : pass->input_slopes[i];
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        const float *channels = slopes + role * CHANNELS;
        add_scaled(pass->gradient + bias_row(sample, role), 1, channels, CHANNELS);
        for (int i = 0; i < sample->row_counts[role]; i++) {
            RowCount count = sample->rows[role][i];
            add_scaled(pass->gradient + counted_row(count), count.times, channels, CHANNELS);
        }
    }
    for (int threat = 0; threat < sample->threat_count; threat++) {
        const float *cell = pass->threats[threat];
        float cell_slopes[CHANNELS];
        for (size_t i = 0; i < CHANNELS; i++) {
            float is_most = (float)(cell[i] == pass->inputs[MAXIMUM_INPUTS + i]);
            cell_slopes[i] =
                SUM_SCALE * slopes[SUM_INPUTS + i] + is_most * slopes[MAXIMUM_INPUTS + i];
        }
        features_backward(pass->gradient + AT(threat_rows), CHANNELS, sample->threats[threat],
                          FEATURES_PER_CELL, cell, cell_slopes);
    }
}

// The loss is the cross entropy, whose slope by the logit is just the error. Returns that error.
static float learn_value(Pass *pass) {
    float first[FIRST_WIDTH];
    float second[SECOND_WIDTH];
    layer_forward(pass, FIRST, pass->inputs, first);
    layer_forward(pass, SECOND, first, second);
    float logit = dot(second, pass->weights + AT(output), SECOND_WIDTH);
    float error = 1 / (1 + expf(-fmaxf(logit, -30))) - pass->sample->target;
    if (pass->gradient) {
        float first_slopes[FIRST_WIDTH] = {0};
        float second_slopes[SECOND_WIDTH] = {0};
        add_scaled(pass->gradient + AT(output), error, second, SECOND_WIDTH);
        add_scaled(second_slopes, error, pass->weights + AT(output), SECOND_WIDTH);
        layer_backward(pass, SECOND, first, second, second_slopes, first_slopes);
        layer_backward(pass, FIRST, pass->inputs, first, first_slopes, pass->input_slopes);
    }
    return error;
}

// Returns the logarithm of the total that the chances were divided by.
static float softmax(float *logits, int count) {
    float top = -FLT_MAX;
    float total = 0;
    for (int i = 0; i < count; i++)
        top = fmaxf(top, logits[i]);
    for (int i = 0; i < count; i++)
        logits[i] = expf(fmaxf(logits[i] - top, -30));
    for (int i = 0; i < count; i++)
        total += logits[i];
    for (int i = 0; i < count; i++)
        logits[i] /= total;
    return top + logf(total);
}

// Returns the chance that the policy gives the searched move.
static float learn_policy(Pass *pass) {
    const Sample *sample = pass->sample;
    float outputs[GATES];
    float gate[GATES];
    float cells[MAX_CELLS][GATES];
    float chances[MAX_CELLS];
    layer_forward(pass, GATE, pass->inputs, outputs);
    for (size_t i = 0; i < GATES; i++)
        gate[i] = outputs[i] - (float)GATE_ZERO / UNITY;
    for (int move = 0; move < sample->move_count; move++) {
        features_forward(pass->weights + AT(move_rows), GATES, sample->moves[move],
                         FEATURES_PER_MOVE, cells[move]);
        chances[move] = dot(cells[move], gate, GATES);
    }
    float drift = DRIFT_PENALTY * softmax(chances, sample->move_count);
    if (pass->gradient) {
        float gate_slopes[GATES] = {0};
        for (int move = 0; move < sample->move_count; move++) {
            float slope =
                POLICY_SHARE * ((1 + drift) * chances[move] - (float)(move == sample->best));
            if (fabsf(slope) < POLICY_SHARE * NEGLIGIBLE_CHANCE)
                continue;
            float cell_slopes[GATES] = {0};
            add_scaled(gate_slopes, slope, cells[move], GATES);
            add_scaled(cell_slopes, slope, gate, GATES);
            features_backward(pass->gradient + AT(move_rows), GATES, sample->moves[move],
                              FEATURES_PER_MOVE, cells[move], cell_slopes);
        }
        layer_backward(pass, GATE, pass->inputs, outputs, gate_slopes, pass->input_slopes);
    }
    return chances[sample->best];
}

void model_learn(const float *weights, const Sample *sample, Losses *losses, float *gradient) {
    float threats[MAX_CELLS][CHANNELS];
    Pass pass = {.weights = weights, .sample = sample, .threats = threats};
    pass.gradient = gradient;
    inputs_forward(&pass);
    float error = learn_value(&pass);
    losses->squared_error += error * error;
    losses->positions++;
    if (sample->move_count > 1) {
        losses->surprise -= logf(learn_policy(&pass));
        losses->choices++;
    }
    if (gradient)
        inputs_backward(&pass);
}
