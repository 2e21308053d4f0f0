/* Starts and stops by a blank-padded field that is not known as a literal. Climate codes declare
 * names 256 characters long, so wide fields are read with AVX2 where the processor has it. */
#include "core/timer.h"

static NOINLINE int start_any(const char *name, size_t width, int *handle, struct thread *self,
                              struct node *node)
{
    return stint_start_if(stint_spells(node, name, (uint32_t)width), self, node, name,
                          (uint32_t)width, handle);
}

static NOINLINE int stop_any(const char *name, size_t width, const int *handle, struct thread *self,
                             struct node *node)
{
    const uint64_t now = stint_counter();
    return stint_stop_if(stint_spells(node, name, (uint32_t)width), self, node, name,
                         (uint32_t)width, handle, now);
}

struct field_calls stint_field_calls = {start_any, stop_any};

#if defined(__x86_64__)

#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))

static bool has_avx2;

static WITH_AVX2 ALWAYS_INLINE __m256i load(const char *bytes)
{
    return _mm256_loadu_si256((const void *)bytes);
}

static WITH_AVX2 ALWAYS_INLINE __m256i blanks_at(const char *bytes, __m256i blanks)
{
    return _mm256_cmpeq_epi8(blanks, load(bytes));
}

/* Tells whether a field's first vector was as it should be, and all the rest is blank. It reads
 * from both ends, overlapping in the middle, so that the usual widths need no loop. */
static WITH_AVX2 ALWAYS_INLINE bool is_rest_blank(__m256i right, const char *field, size_t width,
                                                  __m256i blanks)
{
    if (width > 160) {
        right &= blanks_at(field + 32, blanks) & blanks_at(field + 64, blanks) &
                 blanks_at(field + 96, blanks) & blanks_at(field + 128, blanks) &
                 blanks_at(field + width - 96, blanks) & blanks_at(field + width - 64, blanks) &
                 blanks_at(field + width - 32, blanks);
        for (size_t at = 256; UNLIKELY(at < width); at += 32)
            right &= blanks_at(field + at - 96, blanks);
    } else if (width > 32) {
        right &= blanks_at(field + width - 32, blanks);
        if (width > 64) {
            right &= blanks_at(field + 32, blanks);
            if (width > 96)
                right &= blanks_at(field + 64, blanks) & blanks_at(field + width - 64, blanks);
        }
    }
    return _mm256_movemask_epi8(right) == -1;
}

/* The first vector is blanks. One that is loaded n bytes before the third selects a name's first n
 * bytes. They are not constant, or the compiler would build the blanks in three instructions. */
#define EIGHT_SET "\x80\x80\x80\x80\x80\x80\x80\x80"
static char vectors[3 * WIDE_FIELD] __attribute__((aligned(WIDE_FIELD), used)) =
    BLANKS EIGHT_SET EIGHT_SET EIGHT_SET EIGHT_SET;

/* Tells whether the field holds the node's name and blanks. It may return false although it does,
 * so the caller must then compare them in the usual way. */
static WITH_AVX2 ALWAYS_INLINE bool surely_spells(const struct node *node, const char *field,
                                                  size_t width)
{
    if (UNLIKELY((int)width < WIDE_FIELD) || UNLIKELY(node->length > WIDE_FIELD) ||
        UNLIKELY(node->ends_in_blank))
        return false;
    const __m256i blanks = load(vectors);
    const __m256i padded = _mm256_blendv_epi8(
        blanks, load(node->text), load(vectors + 2 * (size_t)WIDE_FIELD - node->length));
    return LIKELY(is_rest_blank(_mm256_cmpeq_epi8(padded, load(field)), field, width, blanks));
}

static WITH_AVX2 int start_with_avx2(const char *name, size_t width, int *handle,
                                     struct thread *self, struct node *node)
{
    if (!surely_spells(node, name, width) || UNLIKELY(self->detached_count) ||
        stint_is_time_to_learn(node))
        return start_any(name, width, handle, self, node);
    stint_enter_known(self, node);
    return 0;
}

static WITH_AVX2 int stop_with_avx2(const char *name, size_t width, const int *handle,
                                    struct thread *self, struct node *node)
{
    if (!surely_spells(node, name, width) || stint_is_time_to_learn(node))
        return stop_any(name, width, handle, self, node);
    return stint_close_at(self, node, stint_counter());
}

static WITH_AVX2 bool is_blank_with_avx2(const char *bytes, size_t length)
{
    const __m256i blanks = load(vectors);
    return is_rest_blank(blanks_at(bytes, blanks), bytes, length, blanks);
}

__attribute__((constructor)) static void choose_for_processor(void)
{
    __builtin_cpu_init();
    has_avx2 = __builtin_cpu_supports("avx2");
    if (has_avx2)
        stint_field_calls = (struct field_calls){start_with_avx2, stop_with_avx2};
}

#endif

bool stint_is_blank(const char *bytes, size_t length)
{
    if (length <= WIDE_FIELD)
        return stint_same_bytes(bytes, BLANKS, length);
#if defined(__x86_64__)
    if (LIKELY(has_avx2))
        return is_blank_with_avx2(bytes, length);
#endif
    return bytes[0] == ' ' && memcmp(bytes, bytes + 1, length - 1) == 0;
}
