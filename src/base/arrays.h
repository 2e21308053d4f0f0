/* Grows arrays one element at a time. */
#pragma once

#include <stdlib.h>

/* Returns an array of `count` elements with room for one more. When memory has run out it returns
 * null, and the array stays as it was. The room doubles at each power of two, so the array must
 * begin as null and grow only by this function. */
static inline void *stint_with_room(void *array, size_t count, size_t size)
{
    return count & (count - 1) ? array : reallocarray(array, count ? 2 * count : 1, size);
}
