/* Compares a caller's name with a node's by their contents, in each form that a name may have: a C
 * string, or a blank-padded field as Fortran passes, which is not trimmed first. */
#pragma once

#include <limits.h>

#include "base/key.h"
#include "format/layout.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* This stands for the width of a name that is a C string, not a blank-padded field. */
#define TERMINATED SIZE_MAX

/* A caller's width is an int, and the hot path takes its bits as they come. A negative one stands
 * for an empty field. */
static ALWAYS_INLINE size_t stint_usable_width(size_t width)
{
    return width == TERMINATED || width <= INT_MAX ? width : 0;
}

enum { BLOCK = 16, ALL_OF_BLOCK = (1 << BLOCK) - 1, WIDE_FIELD = 2 * BLOCK };

_Static_assert((int)WIDE_FIELD <= (int)NAME_READABLE, "a node's text can be read in blocks");

#define BLANKS "                                " /* There are WIDE_FIELD of them. */

/* The length must not be 0. */
bool stint_is_blank(const char *bytes, size_t length);

/* Tells whether the field holds this text, which must not end in a blank. */
static ALWAYS_INLINE bool stint_field_holds(const char *field, size_t width, const char *text,
                                            size_t length)
{
    if (UNLIKELY(length > width) || !stint_same_bytes(field, text, length))
        return false;
    if (length == width || field[length] == '\0')
        return true;
    return width < WIDE_FIELD ? stint_same_bytes(field + length, BLANKS, width - length)
                              : stint_is_blank(field + length, width - length);
}

/* Tells whether a name of any form is the node's. The name must not be null. */
static ALWAYS_INLINE bool stint_spells(const struct node *node, const char *name, size_t width)
{
    if (width == TERMINATED)
        return strcmp(name, node->text) == 0;
    return LIKELY(!node->ends_in_blank) &&
           stint_field_holds(name, stint_usable_width(width), node->text, node->length);
}

#if defined(__SSE2__) && !IS_SANITIZED

/* A string that begins on a block's boundary, as arrays and allocations do, can be read in blocks,
 * since each that is read holds some of it. That takes half the instructions of a call of strcmp.
 */
static ALWAYS_INLINE bool stint_fits_blocks(const struct node *node, const char *string)
{
    return LIKELY((uintptr_t)string % BLOCK == 0) && LIKELY(node->length < 2 * BLOCK);
}

/* Returns a bit for each byte in which two blocks are equal. The first must be aligned. */
static ALWAYS_INLINE uint32_t stint_equal_bytes(const char *aligned, const char *other)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128((const void *)other),
                                                      _mm_load_si128((const void *)aligned)));
}

/* Compares the bytes from 0 to `last`, which may be from -1 to 31. It reads whole blocks, but the
 * second only if the first are equal. No byte beyond those decides a branch, so Valgrind has
 * nothing to report. */
static ALWAYS_INLINE bool stint_same_in_blocks(const char *aligned, const char *other, long last)
{
#define FROM_1_TO_16 \
    0x1, 0x3, 0x7, 0xf, 0x1f, 0x3f, 0x7f, 0xff, 0x1ff, 0x3ff, 0x7ff, 0xfff, 0x1fff, 0x3fff, \
        0x7fff, 0xffff
    static const uint32_t in_last_block[2 * BLOCK + 1] = {0, FROM_1_TO_16, FROM_1_TO_16};
    uint32_t equal = stint_equal_bytes(aligned, other);
    if (last >= BLOCK) {
        if (UNLIKELY(equal != ALL_OF_BLOCK))
            return false;
        equal = stint_equal_bytes(aligned + BLOCK, other + BLOCK);
    }
    return LIKELY((~equal & in_last_block[last + 1]) == 0);
}

#else

static ALWAYS_INLINE bool stint_fits_blocks(const struct node *node, const char *string)
{
    (void)node, (void)string;
    return false;
}

static ALWAYS_INLINE bool stint_same_in_blocks(const char *aligned, const char *other, long last)
{
    return stint_same_bytes(aligned, other, (size_t)(last + 1));
}

#endif

/* The string must be one that stint_fits_blocks accepts. */
static ALWAYS_INLINE bool stint_blocks_spell(const struct node *node, const char *string)
{
    return stint_same_in_blocks(string, node->text, node->length);
}
