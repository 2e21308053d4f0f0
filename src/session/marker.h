/* An ELF note in every copy of the library, by which one copy finds another, stripped or not. */
#ifndef STINT_SESSION_MARKER_H
#define STINT_SESSION_MARKER_H

#include <stdint.h>

#include "base/compiler.h"

struct marker {
    uint32_t name_size, content_size, type;
    char name[8];
};

/* Defined beside GPTLinitialize, which any program that links the library takes in. */
extern HIDDEN const struct marker stint_marker;

#endif
