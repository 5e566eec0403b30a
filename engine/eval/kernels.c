#include "eval/kernels.h"

#include <string.h>

// The portable loops have fixed lengths, which lets a compiler use whatever vectors its target has.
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

#ifdef TTT_AVX2
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { WORDS = 16, SUMS = 8 }; // 16-bit and 32-bit numbers in a vector

_Static_assert(CHANNELS == 2 * WORDS && (int)GATES == WORDS, "the loops are unrolled for these");

AVX2 static inline __m256i load(const int16_t *words) {
    return _mm256_loadu_si256((const __m256i *)words);
}

AVX2 static inline void store(int16_t *words, __m256i vector) {
    _mm256_storeu_si256((__m256i *)words, vector);
}

AVX2 static inline __m256i clip(__m256i words) {
    return _mm256_min_epi16(_mm256_max_epi16(words, _mm256_setzero_si256()),
                            _mm256_set1_epi16(CEILING));
}

// The total of each of eight vectors.
AVX2 static inline __m256i totals(const __m256i sums[SUMS]) {
    __m256i low =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    __m256i high =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[4], sums[5]), _mm256_hadd_epi32(sums[6], sums[7]));
    return _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                            _mm256_permute2x128_si256(low, high, 0x31));
}

AVX2 static inline void add_difference(__m256i sums[2], const int16_t *after,
                                       const int16_t *before) {
    sums[0] = _mm256_add_epi16(sums[0], _mm256_sub_epi16(load(after), load(before)));
    sums[1] =
        _mm256_add_epi16(sums[1], _mm256_sub_epi16(load(after + WORDS), load(before + WORDS)));
}

AVX2 void advance_avx2(const NetworkLayers *layers, const Accumulators *from,
                       const CellChange *changes, int count, Side mover, Accumulators *to) {
    size_t x_at = channels_of(SIDE_X, mover);
    size_t o_at = channels_of(SIDE_O, mover);
    __m256i x[2] = {load(from->channels + o_at), load(from->channels + o_at + WORDS)};
    __m256i o[2] = {load(from->channels + x_at), load(from->channels + x_at + WORDS)};
    for (const CellChange *change = changes; change < changes + count; change++) {
        add_difference(x, row_of(layers, change->after, SIDE_X),
                       row_of(layers, change->before, SIDE_X));
        add_difference(o, row_of(layers, change->after, SIDE_O),
                       row_of(layers, change->before, SIDE_O));
    }
    store(to->channels + x_at, x[0]);
    store(to->channels + x_at + WORDS, x[1]);
    store(to->channels + o_at, o[0]);
    store(to->channels + o_at + WORDS, o[1]);
}

AVX2 void add_links_avx2(const NetworkLayers *layers, const int16_t *from, const Links *links,
                         int16_t *to) {
    __m256i low = load(from);
    __m256i high = load(from + WORDS);
    for (int first = 0; first < links->count; first += LINKS_PER_CELL) {
#pragma GCC unroll 9
        for (int i = 0; i < LINKS_PER_CELL; i++) {
            const int16_t *row = layers->link_rows[links->numbers[first + i]];
            low = _mm256_add_epi16(low, load(row));
            high = _mm256_add_epi16(high, load(row + WORDS));
        }
    }
    store(to, low);
    store(to + WORDS, high);
}

AVX2 static inline __m256i eight_outputs(Layer layer, const int16_t *inputs, int first) {
    size_t width = (size_t)layer.inputs;
    const int16_t *weights = layer.weights + (size_t)first * width;
    __m256i sums[SUMS] = {{0}};
    for (size_t start = 0; start < width; start += WORDS) {
        __m256i clipped = clip(load(inputs + start));
#pragma GCC unroll 8
        for (size_t i = 0; i < SUMS; i++)
            sums[i] = _mm256_add_epi32(
                sums[i], _mm256_madd_epi16(clipped, load(weights + i * width + start)));
    }
    return _mm256_srai_epi32(totals(sums), FRACTION_BITS);
}

// Saturation on the way makes no difference to a sum that is clipped in the end.
AVX2 void layer_avx2(Layer layer, const int16_t *inputs, int16_t *outputs) {
    for (int first = 0; first < layer.outputs; first += WORDS) {
        __m256i packed = _mm256_packs_epi32(eight_outputs(layer, inputs, first),
                                            eight_outputs(layer, inputs, first + SUMS));
        __m256i in_order = _mm256_permute4x64_epi64(packed, 0xD8);
        store(outputs + first, clip(_mm256_adds_epi16(in_order, load(layer.biases + first))));
    }
}

AVX2 void policy_avx2(const NetworkLayers *layers, const int16_t gate[GATES],
                      const MoveFeatures *moves, int count, int16_t *policy) {
    const int16_t(*rows)[GATES] = layers->move_rows;
    __m256i gates = load(gate);
    for (int move = 0; move < count; move++) {
        const uint16_t *features = moves[move].rows;
        __m256i row =
            _mm256_add_epi16(_mm256_add_epi16(load(rows[features[0]]), load(rows[features[1]])),
                             _mm256_add_epi16(load(rows[features[2]]), load(rows[features[3]])));
        __m256i eight = _mm256_madd_epi16(row, gates);
        __m128i four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
        __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        int sum = _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
        policy[move] = (int16_t)in_units(sum, POLICY_UNIT, MAX_POLICY);
    }
}
#endif

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

enum { WORDS = 8, SUMS = 4, ROW_VECTORS = CHANNELS / WORDS };

_Static_assert(GATES == 2 * WORDS, "the policy is unrolled for this");

static inline v128_t load(const int16_t *words, int vector) {
    return wasm_v128_load(words + vector * WORDS);
}

static inline v128_t clip(v128_t words) {
    return wasm_i16x8_min(wasm_i16x8_max(words, wasm_i16x8_splat(0)), wasm_i16x8_splat(CEILING));
}

// The sums of neighbouring numbers, in one vector and then the other.
static inline v128_t add_pairs(v128_t a, v128_t b) {
    return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6),
                          wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

void advance_wasm(const NetworkLayers *layers, const Accumulators *from, const CellChange *changes,
                  int count, Side mover, Accumulators *to) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        v128_t sums[ROW_VECTORS];
        for (int i = 0; i < ROW_VECTORS; i++)
            sums[i] = load(from->channels + channels_of(side, opponent(mover)), i);
        for (const CellChange *change = changes; change < changes + count; change++) {
            const int16_t *before = row_of(layers, change->before, side);
            const int16_t *after = row_of(layers, change->after, side);
            for (int i = 0; i < ROW_VECTORS; i++)
                sums[i] = wasm_i16x8_add(sums[i], wasm_i16x8_sub(load(after, i), load(before, i)));
        }
        for (int i = 0; i < ROW_VECTORS; i++)
            wasm_v128_store(to->channels + channels_of(side, mover) + i * WORDS, sums[i]);
    }
}

void add_links_wasm(const NetworkLayers *layers, const int16_t *from, const Links *links,
                    int16_t *to) {
    v128_t sums[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++)
        sums[i] = load(from, i);
    for (int link = 0; link < links->count; link++)
        for (int i = 0; i < ROW_VECTORS; i++)
            sums[i] = wasm_i16x8_add(sums[i], load(layers->link_rows[links->numbers[link]], i));
    for (int i = 0; i < ROW_VECTORS; i++)
        wasm_v128_store(to + i * WORDS, sums[i]);
}

static inline v128_t four_outputs(Layer layer, const v128_t inputs[], int first) {
    v128_t sums[SUMS] = {{0}};
    for (int vector = 0; vector < layer.inputs / WORDS; vector++) {
        for (int i = 0; i < SUMS; i++) {
            v128_t weights = load(layer.weights + (first + i) * layer.inputs, vector);
            sums[i] = wasm_i32x4_add(sums[i], wasm_i32x4_dot_i16x8(inputs[vector], weights));
        }
    }
    return wasm_i32x4_shr(add_pairs(add_pairs(sums[0], sums[1]), add_pairs(sums[2], sums[3])),
                          FRACTION_BITS);
}

// Saturation on the way makes no difference to a sum that is clipped in the end.
void layer_wasm(Layer layer, const int16_t *inputs, int16_t *outputs) {
    v128_t clipped[INPUTS / WORDS];
    for (int vector = 0; vector < layer.inputs / WORDS; vector++)
        clipped[vector] = clip(load(inputs, vector));
    for (int first = 0; first < layer.outputs; first += WORDS) {
        v128_t packed = wasm_i16x8_narrow_i32x4(four_outputs(layer, clipped, first),
                                                four_outputs(layer, clipped, first + SUMS));
        wasm_v128_store(outputs + first,
                        clip(wasm_i16x8_add_sat(packed, load(layer.biases + first, 0))));
    }
}

void policy_wasm(const NetworkLayers *layers, const int16_t gate[GATES], const MoveFeatures *moves,
                 int count, int16_t *policy) {
    for (int move = 0; move < count; move++) {
        v128_t low = wasm_i16x8_splat(0);
        v128_t high = low;
        for (int feature = 0; feature < FEATURES_PER_MOVE; feature++) {
            low = wasm_i16x8_add(low, load(layers->move_rows[moves[move].rows[feature]], 0));
            high = wasm_i16x8_add(high, load(layers->move_rows[moves[move].rows[feature]], 1));
        }
        v128_t four = wasm_i32x4_add(wasm_i32x4_dot_i16x8(low, load(gate, 0)),
                                     wasm_i32x4_dot_i16x8(high, load(gate, 1)));
        v128_t two = add_pairs(four, four);
        int sum = wasm_i32x4_extract_lane(two, 0) + wasm_i32x4_extract_lane(two, 1);
        policy[move] = (int16_t)in_units(sum, POLICY_UNIT, MAX_POLICY);
    }
}
#endif
