// The network's inner loops, in portable C, in AVX2 and in WebAssembly's SIMD. All give the same
// results to the bit.
#ifndef TTT_EVAL_KERNELS_H
#define TTT_EVAL_KERNELS_H

#include <stddef.h>

#include "eval/network.h"

// A build with -DTTT_PORTABLE leaves the AVX2 code out.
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

// Where a side's channels start, in the accumulators of a position with this mover.
static inline size_t channels_of(Side side, Side mover) {
    return side == mover ? 0 : CHANNELS;
}

static inline const int16_t *row_of(const NetworkLayers *layers, CrossingPair pair, Side side) {
    return layers->crossing_rows[crossing_number(crossing_of(pair, side))];
}

void advance_portable(const NetworkLayers *layers, const Accumulators *from,
                      const CellChange *changes, int count, Side mover, Accumulators *to);

// For one side's channels.
void add_links_portable(const NetworkLayers *layers, const int16_t *from, const Links *links,
                        int16_t *to);

// Clips both its inputs and its outputs.
void layer_portable(Layer layer, const int16_t *inputs, int16_t *outputs);

void policy_portable(const NetworkLayers *layers, const int16_t gate[GATES],
                     const MoveFeatures *moves, int count, int16_t *policy);

#ifdef TTT_AVX2
void advance_avx2(const NetworkLayers *layers, const Accumulators *from, const CellChange *changes,
                  int count, Side mover, Accumulators *to);

void add_links_avx2(const NetworkLayers *layers, const int16_t *from, const Links *links,
                    int16_t *to);

void layer_avx2(Layer layer, const int16_t *inputs, int16_t *outputs);

void policy_avx2(const NetworkLayers *layers, const int16_t gate[GATES], const MoveFeatures *moves,
                 int count, int16_t *policy);
#endif

#ifdef __wasm_simd128__
void advance_wasm(const NetworkLayers *layers, const Accumulators *from, const CellChange *changes,
                  int count, Side mover, Accumulators *to);

void add_links_wasm(const NetworkLayers *layers, const int16_t *from, const Links *links,
                    int16_t *to);

void layer_wasm(Layer layer, const int16_t *inputs, int16_t *outputs);

void policy_wasm(const NetworkLayers *layers, const int16_t gate[GATES], const MoveFeatures *moves,
                 int count, int16_t *policy);
#endif

#endif
