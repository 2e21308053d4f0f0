/* Compares a caller's name with a node's by their contents, in each form that a name may have: a C
 * string, or a blank-padded field as Fortran passes, which is not trimmed first. */
#pragma once

#include "base/key.h"
#include "format/layout.h"

/* This stands for the width of a name that is a C string, not a blank-padded field. */
#define TERMINATED SIZE_MAX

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

/* The length must exceed SHORT_PADDING. */
bool stint_long_padding_is_blank(const char *bytes, size_t length);

/* Reads from both ends, overlapping in the middle, so that no length needs a loop. The length must
 * not exceed SHORT_PADDING. */
static ALWAYS_INLINE bool stint_short_padding_is_blank(const char *bytes, size_t length)
{
    if (length < BLOCK)
        return stint_same_bytes(bytes, "                       ", length);
    const char *last = bytes + length - BLOCK;
    stint_block unlike = stint_unlike_blanks(bytes) | stint_unlike_blanks(last);
    if (length > SHORT_PADDING / 2)
        unlike |= stint_unlike_blanks(bytes + BLOCK) | stint_unlike_blanks(last - BLOCK);
    return (unlike[0] | unlike[1]) == 0;
}

static ALWAYS_INLINE bool stint_padding_is_blank(const char *bytes, size_t length)
{
    return length > SHORT_PADDING ? stint_long_padding_is_blank(bytes, length)
                                  : stint_short_padding_is_blank(bytes, length);
}

/* A caller that knows more about a field's width passes a test that needs no call. */
typedef bool padding_test(const char *bytes, size_t length);

/* Tells whether the field holds this text, which must not end in a blank. */
static ALWAYS_INLINE bool stint_field_holds(const char *field, size_t width, const char *text,
                                            size_t length, padding_test *is_blank)
{
    if (UNLIKELY(length > width || !stint_same_bytes(field, text, length)))
        return false;
    return length == width || LIKELY(is_blank(field + length, width - length)) ||
           field[length] == '\0';
}

static ALWAYS_INLINE bool stint_field_names(const struct node *node, const char *field,
                                            size_t width, padding_test *is_blank)
{
    return LIKELY(!node->ends_in_blank) &&
           stint_field_holds(field, width, node->text, node->length, is_blank);
}

/* Tells whether a name of any form is the node's. The name must not be null. */
static ALWAYS_INLINE bool stint_spells(const struct node *node, const char *name, size_t width)
{
    return width == TERMINATED ? strcmp(name, node->text) == 0
                               : stint_field_names(node, name, width, stint_padding_is_blank);
}

#if defined(__SSE2__) && !IS_SANITIZED

#include <emmintrin.h>

_Static_assert((int)BLOCK == (int)NAME_BLOCK, "a node's text can be read in whole blocks");

/* Returns a bit for each byte in which two blocks differ. */
static ALWAYS_INLINE uint32_t stint_unequal_bytes(const char *a, const char *b)
{
    return (uint32_t)_mm_movemask_epi8(
               _mm_cmpeq_epi8(_mm_loadu_si128((const void *)a), _mm_loadu_si128((const void *)b))) ^
           0xffff;
}

/* Compares the bytes from 0 to `last`. It reads whole blocks, but none after one that differs. What
 * lies beyond `last` decides no branch, so Valgrind has nothing to report. */
static ALWAYS_INLINE bool stint_same_in_blocks(const char *a, const char *b, size_t last)
{
    uint32_t unequal = stint_unequal_bytes(a, b);
    if (last < BLOCK)
        return unequal << (~last % 32) == 0;
    if (UNLIKELY(unequal))
        return false;
    unequal = stint_unequal_bytes(a + BLOCK, b + BLOCK);
    for (size_t at = 2 * (size_t)BLOCK; UNLIKELY(at <= last); at += BLOCK) {
        if (unequal)
            return false;
        unequal = stint_unequal_bytes(a + at, b + at);
    }
    return unequal << ((~last | BLOCK) % 32) == 0;
}

/* A string that begins on a block's boundary, as arrays and allocations do, can be read in blocks:
 * each that is read holds some of it, and so lies in its page. Calling strcmp costs half as much
 * again. */
static ALWAYS_INLINE bool stint_is_in_blocks(const char *string)
{
    return (uintptr_t)string % BLOCK == 0;
}

#else

static ALWAYS_INLINE bool stint_same_in_blocks(const char *a, const char *b, size_t last)
{
    return stint_same_bytes(a, b, last + 1);
}

static ALWAYS_INLINE bool stint_is_in_blocks(const char *string)
{
    (void)string;
    return false;
}

#endif

/* These are the tests of names that need no call, so that their callers need no stack frame. */
typedef bool name_test(const struct node *node, const char *name, size_t width);

/* The string must be one that stint_is_in_blocks accepts. */
static ALWAYS_INLINE bool stint_blocks_spell(const struct node *node, const char *string,
                                             size_t width)
{
    (void)width;
    return stint_same_in_blocks(string, node->text, node->length);
}

/* The width must not exceed SHORT_PADDING. */
static ALWAYS_INLINE bool stint_narrow_field_spells(const struct node *node, const char *field,
                                                    size_t width)
{
    return stint_field_names(node, field, width, stint_short_padding_is_blank);
}
