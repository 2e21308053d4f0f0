/* Ordering a reset, and applying it to a tree. */
#include "base/locks.h"
#include "core/implicit_root.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/run.h"
#include "core/threads.h"
#include "core/tree.h"
#include "format/header.h"

/* The latest reset: its serial number, shifted over the id of its name (0 for everything). */
static uint64_t latest_reset;

uint64_t stint_reset_serial(void)
{
    return ACQUIRE(latest_reset) >> NAME_ID_BITS;
}

void stint_reset(struct name *name)
{
    stint_lock(LOCK_RUN);
    const uint64_t serial = stint_reset_serial() + 1;
    if (name)
        STORE(name->reset_at, serial);
    else
        STORE(stint_header()->reset_at, serial);
    if (!name)
        TELL_LISTENERS(reset_run);
    PUBLISH(latest_reset, serial << NAME_ID_BITS | (name ? name->id : 0));
    stint_advance_epoch();
    stint_unlock(LOCK_RUN);
    if (stint_self->number >= 0)
        stint_thread_catch_up();
}

static void reset_all_that_wait(struct thread *self)
{
    if (LOAD(stint_header()->reset_at) > self->tree.resets_applied) {
        for (const struct node *node = self->top; node->parent; node = node->parent)
            node->region->was_on_at_reset = true;
        stint_nest_abandon_all(self);
        TELL_LISTENERS(reset_node, self, &self->root);
    }
    for (uint32_t i = 0; i < self->tree.region_count; i++) {
        struct region *region = stint_table_get(stint_own_arena(), &self->tree.regions, i);
        if (stint_awaits_reset(stint_header(), &self->tree, stint_at(region->name)))
            stint_nest_reset(self, region);
    }
}

void stint_reset_apply(struct thread *self)
{
    const uint64_t latest = ACQUIRE(latest_reset);
    const uint64_t serial = latest >> NAME_ID_BITS;
    if (serial == self->tree.resets_applied)
        return;
    const struct name *name = stint_name_by_id((int)(latest & MAX_NAMES));
    /* A program that resets one timer per loop should not pay for a walk over all of them. */
    if (name && serial == self->tree.resets_applied + 1) {
        struct region *region = stint_tree_region(self, name);
        if (region)
            stint_nest_reset(self, region);
    } else {
        reset_all_that_wait(self);
    }
    PUBLISH(self->tree.resets_applied, serial);
    stint_implicit_root_reopen(self);
}
