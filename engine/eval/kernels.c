// The kernels for vectors of 16 bytes, which SSE2, NEON and WebAssembly all have.
#include "eval/kernels.h"

#define KERNEL

typedef uint16_t Words __attribute__((vector_size(16)));
typedef int16_t SignedWords __attribute__((vector_size(16)));
typedef FourSums Sums;

// Compilers make one instruction of each of these loops.
static inline Words larger(Words a, Words b) {
    SignedWords result;
    for (int i = 0; i < 8; i++)
        result[i] = (int16_t)((int16_t)a[i] > (int16_t)b[i] ? a[i] : b[i]);
    return (Words)result;
}

static inline Words smaller(Words a, Words b) {
    SignedWords result;
    for (int i = 0; i < 8; i++)
        result[i] = (int16_t)((int16_t)a[i] < (int16_t)b[i] ? a[i] : b[i]);
    return (Words)result;
}

static inline Sums multiply_pairs(Words a, Words b) {
#if defined __wasm_simd128__
    return __builtin_wasm_dot_s_i32x4_i16x8((SignedWords)a, (SignedWords)b);
#elif defined __SSE2__ && !defined TTT_PORTABLE
    return __builtin_ia32_pmaddwd128((SignedWords)a, (SignedWords)b);
#else
    Sums sums;
    for (int i = 0; i < 4; i++)
        sums[i] =
            (int16_t)a[2 * i] * (int16_t)b[2 * i] + (int16_t)a[2 * i + 1] * (int16_t)b[2 * i + 1];
    return sums;
#endif
}

static inline Sums add_pairs(Sums a, Sums b) {
    return (Sums){a[0], a[2], b[0], b[2]} + (Sums){a[1], a[3], b[1], b[3]};
}

static inline FourSums fold(Sums sums) {
    return sums;
}

#include "eval/kernel_loops.h"

const Kernels BASIC_KERNELS = {advance, pool, layer, rate_moves};
