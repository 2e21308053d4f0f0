/* Checks that the long padding of a Fortran name is blank, with AVX2 where the processor has it. */
#include "core/timer.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))

static WITH_AVX2 ALWAYS_INLINE __m256i blanks_in_64_bytes(const char *bytes)
{
    const __m256i blanks = _mm256_set1_epi8(' ');
    return _mm256_and_si256(
        _mm256_cmpeq_epi8(blanks, _mm256_loadu_si256((const void *)bytes)),
        _mm256_cmpeq_epi8(blanks, _mm256_loadu_si256((const void *)(bytes + 32))));
}

/* Climate codes declare names 256 characters long, so this is on their hot path. */
static WITH_AVX2 bool is_blank_with_avx2(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    __m256i blank = _mm256_set1_epi8(-1);
    do {
        end -= 64;
        blank &= blanks_in_64_bytes(bytes) & blanks_in_64_bytes(end);
        bytes += 64;
    } while (bytes < end);
    return _mm256_movemask_epi8(blank) == -1;
}

#endif

bool stint_long_padding_is_blank(const char *bytes, size_t length)
{
#if defined(__x86_64__)
    if (LIKELY(__builtin_cpu_supports("avx2")))
        return is_blank_with_avx2(bytes, length);
#endif
    return bytes[0] == ' ' && memcmp(bytes, bytes + 1, length - 1) == 0;
}
