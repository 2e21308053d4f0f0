#include "core/umbrella.h"

#include "core/interval.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/tree.h"

static void start(struct thread *self)
{
    const struct key key = stint_key_of(self->umbrella);
    stint_nest_start(self, &key);
    struct region *region = stint_tree_region(self, self->umbrella);
    if (region)
        region->mismatch_reported = true;
}

void stint_umbrella_open(struct thread *self, const struct name *name)
{
    self->umbrella = name;
    self->measures.depth_limit++;
    start(self);
}

void stint_umbrella_reopen(struct thread *self)
{
    const struct region *region = stint_tree_region(self, self->umbrella);
    if (region && self->top == &self->root && stint_phase(region->current->state) == PHASE_CLOSED)
        start(self);
}

void stint_umbrella_close(struct thread *self)
{
    const struct region *region = stint_tree_region(self, self->umbrella);
    if (region && (region == self->top->region || stint_is_detached(region))) {
        const struct key key = stint_key_of(self->umbrella);
        const struct instant now = stint_stop_time(self);
        stint_nest_stop(self, &key, &now);
        self->measures.depth_limit--;
    }
    self->umbrella = NULL;
}
