// The kernels for vectors of 16 bytes, which SSE2, NEON and WebAssembly all have.
#include "eval/kernels.h"

#define KERNEL

typedef uint16_t Words __attribute__((vector_size(16)));
typedef int16_t SignedWords __attribute__((vector_size(16)));
typedef FourSums Sums;

// Compilers see a maximum and a minimum in these. With loops over the words, the page's search is
// six times slower.
static inline Words larger(Words a, Words b) {
    Words is_a = (Words)((SignedWords)a > (SignedWords)b);
    return (a & is_a) | (b & ~is_a);
}

static inline Words smaller(Words a, Words b) {
    Words is_a = (Words)((SignedWords)a < (SignedWords)b);
    return (a & is_a) | (b & ~is_a);
}

static inline Sums multiply_pairs(Words a, Words b) {
#if defined __wasm_simd128__
    return __builtin_wasm_dot_s_i32x4_i16x8((SignedWords)a, (SignedWords)b);
#elif defined __SSE2__ && !defined TTT_PORTABLE
    return __builtin_ia32_pmaddwd128((SignedWords)a, (SignedWords)b);
#else
    typedef uint32_t Pairs __attribute__((vector_size(16)));
    Sums low = ((Sums)((Pairs)a << 16) >> 16) * ((Sums)((Pairs)b << 16) >> 16);
    return low + ((Sums)a >> 16) * ((Sums)b >> 16);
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
