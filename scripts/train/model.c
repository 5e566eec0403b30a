#include "model.h"

#include <float.h>
#include <math.h>
#include <string.h>

// The policy's loss counts for less than the value's in the accumulators, which they share.
static const float POLICY_SHARE = 0.15F;
// Adding the same to every logit changes no chance, so only this keeps them near zero.
static const float DRIFT_PENALTY = 0.005F;
static const float NEGLIGIBLE_CHANCE = 0.0003F; // most moves have less, and are passed over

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
    return AT(channel_biases) + (sample->is_restricted[role] ? CHANNELS : 0);
}

_Static_assert(AT(link_rows) == AT(crossing_rows) + (size_t)CROSSINGS * CHANNELS, "see RowCount");

static size_t counted_row(RowCount count) {
    return AT(crossing_rows) + (size_t)count.row * CHANNELS;
}

static size_t move_row(const MoveFeatures *move, int feature) {
    return AT(move_rows) + (size_t)move->rows[feature] * GATES;
}

static void accumulate(Pass *pass) {
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        float sums[CHANNELS];
        memcpy(sums, pass->weights + bias_row(pass->sample, role), sizeof sums);
        for (int i = 0; i < pass->sample->row_counts[role]; i++) {
            RowCount count = pass->sample->rows[role][i];
            add_scaled(sums, count.times, pass->weights + counted_row(count), CHANNELS);
        }
        for (size_t i = 0; i < CHANNELS; i++)
            pass->inputs[role * CHANNELS + i] = clip(sums[i]);
    }
}

static void accumulate_backward(Pass *pass) {
    for (size_t i = 0; i < INPUTS; i++)
        pass->input_slopes[i] = is_clipped(pass->inputs[i]) ? 0 : pass->input_slopes[i];
    for (size_t role = ROLE_MOVER; role < ROLES; role++) {
        const float *slopes = pass->input_slopes + role * CHANNELS;
        add_scaled(pass->gradient + bias_row(pass->sample, role), 1, slopes, CHANNELS);
        for (int i = 0; i < pass->sample->row_counts[role]; i++) {
            RowCount count = pass->sample->rows[role][i];
            add_scaled(pass->gradient + counted_row(count), count.times, slopes, CHANNELS);
        }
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
    float gate[GATES];
    float rows[MAX_CELLS][GATES];
    float chances[MAX_CELLS];
    layer_forward(pass, GATE, pass->inputs, gate);
    for (int move = 0; move < sample->move_count; move++) {
        float *row = memset(rows[move], 0, sizeof rows[move]);
        for (int feature = 0; feature < FEATURES_PER_MOVE; feature++)
            add_scaled(row, 1, pass->weights + move_row(&sample->moves[move], feature), GATES);
        chances[move] = dot(row, gate, GATES);
    }
    float drift = DRIFT_PENALTY * softmax(chances, sample->move_count);
    if (pass->gradient) {
        float gate_slopes[GATES] = {0};
        for (int move = 0; move < sample->move_count; move++) {
            float slope =
                POLICY_SHARE * ((1 + drift) * chances[move] - (float)(move == sample->best));
            if (fabsf(slope) < POLICY_SHARE * NEGLIGIBLE_CHANCE)
                continue;
            add_scaled(gate_slopes, slope, rows[move], GATES);
            for (int feature = 0; feature < FEATURES_PER_MOVE; feature++)
                add_scaled(pass->gradient + move_row(&sample->moves[move], feature), slope, gate,
                           GATES);
        }
        layer_backward(pass, GATE, pass->inputs, gate, gate_slopes, pass->input_slopes);
    }
    return chances[sample->best];
}

void model_learn(const float *weights, const Sample *sample, Losses *losses, float *gradient) {
    Pass pass = {.weights = weights, .sample = sample};
    pass.gradient = gradient;
    accumulate(&pass);
    float error = learn_value(&pass);
    losses->squared_error += error * error;
    losses->positions++;
    if (sample->move_count > 1) {
        losses->surprise -= logf(learn_policy(&pass));
        losses->choices++;
    }
    if (gradient)
        accumulate_backward(&pass);
}
