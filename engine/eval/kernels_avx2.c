// The kernels for AVX2's vectors of 32 bytes.
#include "eval/kernels.h"

#ifdef TTT_AVX2
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2")))

typedef uint16_t Words __attribute__((vector_size(32)));
typedef int32_t Sums __attribute__((vector_size(32)));

KERNEL static inline Words larger(Words a, Words b) {
    return (Words)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

KERNEL static inline Words smaller(Words a, Words b) {
    return (Words)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

KERNEL static inline Sums multiply_pairs(Words a, Words b) {
    return (Sums)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

KERNEL static inline Sums add_pairs(Sums a, Sums b) {
    return (Sums)_mm256_hadd_epi32((__m256i)a, (__m256i)b);
}

KERNEL static inline FourSums fold(Sums sums) {
    return (FourSums)_mm256_castsi256_si128((__m256i)sums) +
           (FourSums)_mm256_extracti128_si256((__m256i)sums, 1);
}

#include "eval/kernel_loops.h"

const Kernels AVX2_KERNELS = {advance, pool, layer, rate_moves};
#endif
