/* Comparing a name with a blank-padded field, as Fortran passes, without trimming it first. */
#ifndef STINT_CORE_PADDED_H
#define STINT_CORE_PADDED_H

#include "base/key.h"

#define EIGHT_BLANKS UINT64_C(0x2020202020202020)

/* The compiler maps this to the processor's vector registers. */
typedef uint64_t stint_block __attribute__((vector_size(16)));

enum { BLOCK = sizeof(stint_block), SHORT_PADDING = 4 * BLOCK };

static ALWAYS_INLINE stint_block stint_unlike_blanks(const char *bytes)
{
    stint_block block;
    memcpy(&block, bytes, sizeof block);
    return block ^ EIGHT_BLANKS;
}

/* For more than SHORT_PADDING bytes. */
bool stint_long_padding_is_blank(const char *bytes, size_t length);

/* Reads from both ends, overlapping in the middle, so that no length needs a loop. */
static ALWAYS_INLINE bool stint_all_blank(const char *bytes, size_t length)
{
    if (length < BLOCK)
        return stint_same_bytes(bytes, "                       ", length);
    if (length > SHORT_PADDING)
        return stint_long_padding_is_blank(bytes, length);
    const char *last = bytes + length - BLOCK;
    stint_block unlike = stint_unlike_blanks(bytes) | stint_unlike_blanks(last);
    if (length > SHORT_PADDING / 2)
        unlike |= stint_unlike_blanks(bytes + BLOCK) | stint_unlike_blanks(last - BLOCK);
    return (unlike[0] | unlike[1]) == 0;
}

/* Whether the field holds this text, which must not end in a blank. */
static ALWAYS_INLINE bool stint_field_holds(const char *field, size_t width, const char *text,
                                            size_t length)
{
    if (UNLIKELY(length > width || !stint_same_bytes(field, text, length)))
        return false;
    return length == width || stint_all_blank(field + length, width - length) ||
           field[length] == '\0';
}

#endif
