/* Decides which names a region may know by their address. */
#include "core/literals.h"

#include "base/constant_memory.h"

static void learn_buffer(const char *name, uintptr_t *key, const struct node *node)
{
    const bool has_literal = *key != NO_LITERAL && *key >> 62 != BUFFER_BITS >> 62;
    if (!has_literal && stint_fits_blocks(node, name))
        *key = (uintptr_t)name | BUFFER_BITS;
}

void stint_learn_literal(const char *name, size_t width, enum literal_use use,
                         const struct node *node)
{
    struct region *region = node->region;
    if (width == TERMINATED) {
        /* A scope's name may be the first part of a longer literal. */
        if (!stint_is_constant(name, node->length + 1U) || name[node->length] != '\0') {
            learn_buffer(name, &region->literals[use], node);
            return;
        }
    } else {
        if (width > UINT8_MAX || !stint_is_constant(name, width))
            return;
        /* The two literals share one width. */
        if (region->literal_width != width)
            region->literals[FOR_START] = region->literals[FOR_STOP] = NO_LITERAL;
        region->literal_width = (uint8_t)width;
    }
    region->literals[use] = stint_literal_key(name, width);
}
