/* Comparing a name with a blank-padded field, as Fortran passes, without trimming it first. */
#ifndef STINT_CORE_PADDED_H
#define STINT_CORE_PADDED_H

#include "core/key.h"

/* The compiler maps this to the processor's vector registers. */
typedef uint64_t stint_block __attribute__((vector_size(16)));

#define EIGHT_BLANKS UINT64_C(0x2020202020202020)

static ALWAYS_INLINE stint_block stint_unlike_blanks(const char *bytes)
{
    stint_block block;
    memcpy(&block, bytes, sizeof block);
    return block ^ EIGHT_BLANKS;
}

static ALWAYS_INLINE bool stint_all_blank(const char *bytes, size_t length)
{
    if (length < 8)
        return stint_same_bytes(bytes, "       ", length);
    if (length < 16)
        return stint_load8(bytes) == EIGHT_BLANKS &&
               stint_load8(bytes + length - 8) == EIGHT_BLANKS;
    const char *last = bytes + length - 16;
    stint_block unlike = stint_unlike_blanks(bytes) | stint_unlike_blanks(last);
    for (bytes += 16; bytes + 16 <= last; bytes += 32)
        unlike |= stint_unlike_blanks(bytes) | stint_unlike_blanks(bytes + 16);
    if (bytes < last)
        unlike |= stint_unlike_blanks(bytes);
    return (unlike[0] | unlike[1]) == 0;
}

/* Whether the field holds this text, which must not end in a blank. */
static ALWAYS_INLINE bool stint_field_holds(const char *field, size_t width, const char *text,
                                            size_t length)
{
    if (length > width || !stint_same_bytes(field, text, length))
        return false;
    return length == width || field[length] == '\0' ||
           stint_all_blank(field + length, width - length);
}

#endif
