/* Builds and searches a thread's tree. Only the tree's owner calls these functions. */
#pragma once

#include "base/key.h"
#include "core/thread.h"

/* Returns null when memory has run out. The arena must have its header. */
struct thread *stint_tree_create(const struct measures *measures);
void stint_tree_destroy(struct thread *self);

/* Returns the thread's region of that name, or null. Another thread may ask, under LOCK_RUN. */
struct region *stint_tree_region(const struct thread *self, const struct name *name);
/* Adds a child to the top node. The name must not be on the stack. Returns null after an error. */
struct node *stint_tree_add_child(struct thread *self, const struct key *key);
/* Returns a node's extras, allocating them on first use, or null after an error. */
struct extras *stint_tree_extras(struct thread *self, struct node *node);

enum { SLOT_TAG_MASK = CACHE_LINE - 1 };

static ALWAYS_INLINE uint32_t stint_path_hash(const struct node *parent, uint64_t name_hash)
{
    return (uint32_t)name_hash + (uint32_t)((uintptr_t)parent * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* Returns the bits of a hash that no table size uses as an index. */
static ALWAYS_INLINE uintptr_t stint_slot_tag(uint32_t hash)
{
    return hash >> 26;
}

/* Returns the top node's child of that name, or null. */
static ALWAYS_INLINE struct node *stint_tree_child(const struct thread *self, const struct key *key)
{
    const struct node *parent = self->top;
    const uint32_t hash = stint_path_hash(parent, key->hash);
    const uintptr_t tag = stint_slot_tag(hash);
    for (uint32_t at = hash;; at++) {
        char *slot = self->slots[at & self->slot_mask];
        if (UNLIKELY(!slot))
            return NULL;
        if (((uintptr_t)slot & SLOT_TAG_MASK) != tag)
            continue;
        struct node *node = (void *)(slot - tag);
        if (LIKELY(node->parent == parent && node->length == key->length &&
                   stint_same_bytes(node->text, key->text, key->length)))
            return node;
    }
}
