/* Starts and stops by a blank-padded field that is not known as a literal. Climate codes declare
 * names 256 characters long, so wide fields are read with AVX2 where the processor has it. */
#include "core/timer.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))
#define HAS_AVX2 __builtin_cpu_supports("avx2")

static WITH_AVX2 ALWAYS_INLINE __m256i blanks_in_64_bytes(const char *bytes)
{
    static const __attribute__((aligned(32))) char spaces[] = "                                ";
    const __m256i blanks = _mm256_load_si256((const void *)spaces);
    return _mm256_and_si256(
        _mm256_cmpeq_epi8(blanks, _mm256_loadu_si256((const void *)bytes)),
        _mm256_cmpeq_epi8(blanks, _mm256_loadu_si256((const void *)(bytes + 32))));
}

/* Like stint_short_padding_is_blank, this reads from both ends. */
static WITH_AVX2 ALWAYS_INLINE bool wide_padding_is_blank(const char *bytes, size_t length)
{
    if (UNLIKELY(length <= SHORT_PADDING))
        return stint_short_padding_is_blank(bytes, length);
    const char *end = bytes + length;
    __m256i blank = blanks_in_64_bytes(bytes) & blanks_in_64_bytes(end - 64);
    if (length > 128) {
        blank &= blanks_in_64_bytes(bytes + 64) & blanks_in_64_bytes(end - 128);
        for (bytes += 128; UNLIKELY(bytes < end - 128); bytes += 64)
            blank &= blanks_in_64_bytes(bytes);
    }
    return _mm256_movemask_epi8(blank) == -1;
}

#else

#define WITH_AVX2
#define HAS_AVX2 false
#define wide_padding_is_blank is_blank_by_memcmp

#endif

static bool is_blank_by_memcmp(const char *bytes, size_t length)
{
    return bytes[0] == ' ' && memcmp(bytes, bytes + 1, length - 1) == 0;
}

static WITH_AVX2 bool is_blank_with_avx2(const char *bytes, size_t length)
{
    return wide_padding_is_blank(bytes, length);
}

bool stint_long_padding_is_blank(const char *bytes, size_t length)
{
    return HAS_AVX2 ? is_blank_with_avx2(bytes, length) : is_blank_by_memcmp(bytes, length);
}

static WITH_AVX2 ALWAYS_INLINE bool wide_field_spells(const struct node *node, const char *field,
                                                      size_t width)
{
    return stint_field_names(node, field, width, wide_padding_is_blank);
}

static WITH_AVX2 NOINLINE int start_with_avx2(const char *name, size_t width, int *handle,
                                              struct thread *self, struct node *node)
{
    return stint_start_if(wide_field_spells, self, node, name, (uint32_t)width, handle);
}

static WITH_AVX2 NOINLINE int stop_with_avx2(const char *name, size_t width, const int *handle,
                                             struct thread *self, struct node *node)
{
    return stint_stop_if(wide_field_spells, self, node, name, (uint32_t)width, handle,
                         stint_counter());
}

static NOINLINE int start_wide(const char *name, size_t width, int *handle, struct thread *self,
                               struct node *node)
{
    return stint_start_if(stint_spells, self, node, name, (uint32_t)width, handle);
}

static NOINLINE int stop_wide(const char *name, size_t width, const int *handle,
                              struct thread *self, struct node *node)
{
    return stint_stop_if(stint_spells, self, node, name, (uint32_t)width, handle, stint_counter());
}

int stint_start_field(const char *name, size_t width, int *handle, struct thread *self,
                      struct node *node)
{
    if (width > SHORT_PADDING)
        return (HAS_AVX2 ? start_with_avx2 : start_wide)(name, width, handle, self, node);
    return stint_start_if(stint_narrow_field_spells, self, node, name, width, handle);
}

int stint_stop_field(const char *name, size_t width, const int *handle, struct thread *self,
                     struct node *node)
{
    if (width > SHORT_PADDING)
        return (HAS_AVX2 ? stop_with_avx2 : stop_wide)(name, width, handle, self, node);
    return stint_stop_if(stint_narrow_field_spells, self, node, name, width, handle,
                         stint_counter());
}
