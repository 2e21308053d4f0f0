/* A key is a caller's name with its length and hash. Nothing here reads past the end of a name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

struct key {
    const char *text; /* The text need not be terminated. */
    size_t length;
    uint64_t hash;
};

/* Expands to the two arguments that "%.*s" takes. */
#define KEY_TEXT(key) (int)(key)->length, (key)->text

static ALWAYS_INLINE uint64_t stint_load8(const char *bytes)
{
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

static ALWAYS_INLINE uint64_t stint_load4(const char *bytes)
{
    uint32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

/* Packs a text of 0 to 7 bytes into a word. Two texts of one length have the same word only if they
 * are equal. */
static ALWAYS_INLINE uint64_t stint_load_short(const char *bytes, size_t length)
{
    if (length >= 4)
        return stint_load4(bytes) << 32 | stint_load4(bytes + length - 4);
    if (length == 0)
        return 0;
    const unsigned char *text = (const unsigned char *)bytes;
    return (uint64_t)text[0] << 16 | (uint64_t)text[length / 2] << 8 | text[length - 1];
}

/* Every bit of the result depends on both words. The constants are far from any text. */
static ALWAYS_INLINE uint64_t stint_mix(uint64_t a, uint64_t b)
{
    const stint_wide product =
        (stint_wide)(a ^ UINT64_C(0x9e3779b97f4a7c15)) * (b ^ UINT64_C(0xc6a4e8f1d3b2978d));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Most names take one or two multiplications, and no loop. */
static ALWAYS_INLINE uint64_t stint_hash(const char *text, size_t length)
{
    const char *end = text + length;
    if (length <= 16)
        return length < 8 ? stint_mix(stint_load_short(text, length), length)
                          : stint_mix(stint_load8(text), stint_load8(end - 8)) + length;
    uint64_t hash = stint_mix(stint_load8(text), stint_load8(text + 8)) + length;
    for (text += 16; UNLIKELY(end - text > 16); text += 16)
        hash = stint_mix(stint_load8(text), stint_load8(text + 8) ^ hash);
    return stint_mix(stint_load8(end - 16) ^ hash, stint_load8(end - 8));
}

static ALWAYS_INLINE struct key stint_key(const char *text, size_t length)
{
    return (struct key){text, length, stint_hash(text, length)};
}

/* Names are short, so this is faster than a call to memcmp. */
static ALWAYS_INLINE bool stint_same_bytes(const char *a, const char *b, size_t length)
{
    if (length < 8) {
        if (length >= 4)
            return stint_load4(a) == stint_load4(b) &&
                   stint_load4(a + length - 4) == stint_load4(b + length - 4);
        return length == 0 ||
               (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
    }
    const size_t last = length - 8;
    if (UNLIKELY(stint_load8(a) != stint_load8(b)) ||
        UNLIKELY(stint_load8(a + last) != stint_load8(b + last)))
        return false;
    for (size_t at = 8; at < last; at += 8)
        if (UNLIKELY(stint_load8(a + at) != stint_load8(b + at)))
            return false;
    return true;
}

/* Returns the length of the name in a fixed-width field. The name ends at any NUL, and trailing
 * blanks do not count. */
static inline size_t stint_padded_length(const char *field, size_t width)
{
    size_t length = strnlen(field, width);
    while (length >= 8 && stint_load8(field + length - 8) == stint_load8("        "))
        length -= 8;
    while (length > 0 && field[length - 1] == ' ')
        length--;
    return length;
}
