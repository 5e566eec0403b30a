// The network's inner loops. They are written once, in kernel_loops.h, and compiled for the vectors
// that every processor of the target has, and on x86-64 also for AVX2. All give the same results to
// the bit.
#ifndef TTT_EVAL_KERNELS_H
#define TTT_EVAL_KERNELS_H

#include "eval/network.h"

// A build with -DTTT_PORTABLE uses no instructions by name: only what the compiler finds.
#if defined __x86_64__ && !defined TTT_PORTABLE
#define TTT_AVX2
#endif

// Both widths are multiples of 16.
typedef struct {
    int inputs, outputs;
    const int16_t *weights; // a row for each output
    const int16_t *biases;
} Layer;

// From a sum of products to a score or a policy. It shifts twice so as not to overflow.
static inline int in_units(int sum, int unit, int most) {
    return clamp((sum >> FRACTION_BITS) * unit >> FRACTION_BITS, -most, most);
}

typedef struct {
    void (*advance)(const NetworkLayers *layers, const Accumulators *from,
                    const CellChange *changes, int count, Side mover, Accumulators *to);

    // Fills the threats' part of the inputs.
    void (*pool)(const NetworkLayers *layers, const Scene *scene, const int16_t *threats, int count,
                 Inputs *inputs);

    // Clips both its inputs and its outputs.
    void (*layer)(const Layer *layer, const int16_t *inputs, int16_t *outputs);

    void (*policy)(const NetworkLayers *layers, const int16_t gate[GATES], const Scene *scene,
                   const int16_t *moves, int count, int16_t *policy);
} Kernels;

typedef int32_t FourSums __attribute__((vector_size(16)));

extern const Kernels BASIC_KERNELS;

#ifdef TTT_AVX2
extern const Kernels AVX2_KERNELS;
#endif

#endif
