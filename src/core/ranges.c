/* Times another interface's ranges as regions. */
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/run.h"
#include "core/threads.h"
#include "core/tree.h"

bool stint_range_enter(uint32_t id)
{
    const struct name *name = stint_name_by_id((int)id);
    struct thread *self = name ? stint_timing_thread() : NULL;
    if (!self)
        return false;
    const struct region *top = self->top->region;
    if (top && top->name_id == id && !top->open_ranges)
        return false; /* The program marks this region both by name and by a range. */
    const struct key key = stint_key_of(name);
    struct region *region = stint_tree_region(self, name);
    const uint16_t open_ranges = region ? region->open_ranges : 0;
    if (region)
        region->open_ranges = 0; /* A range within a range is recursion. */
    stint_nest_start(self, &key);
    region = stint_tree_region(self, name);
    if (region) {
        region->open_ranges = (uint16_t)(open_ranges + 1);
        region->mismatch_reported = true;
    }
    return true;
}

void stint_range_leave(uint32_t id)
{
    struct thread *self = stint_current_thread();
    if (!self)
        return;
    const struct instant now = stint_stop_time(self);
    const struct name *name = stint_name_by_id((int)id);
    struct region *region = stint_tree_region(self, name);
    /* A reset or a new run may have closed it. */
    if (region && region->open_ranges) {
        region->open_ranges--;
        stint_nest_stop_if_on(self, name, &now);
    } else {
        stint_frames_stop_unrecorded(self, stint_key_of(name).hash);
    }
}

struct moment stint_range_now(void)
{
    const struct thread *self = stint_timing_thread();
    return self ? (struct moment){self->run, stint_clock_read(self->measures.clock)}
                : (struct moment){UINT64_MAX, 0};
}

void stint_range_add_span(uint32_t id, struct moment began)
{
    const struct name *name = stint_name_by_id((int)id);
    struct thread *self = name ? stint_timing_thread() : NULL;
    if (self && self->run == began.run) {
        const struct key key = stint_key_of(name);
        stint_add_span(self, &key, began.ticks, stint_clock_read(self->measures.clock));
    }
}
