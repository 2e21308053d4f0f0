/* Opens and closes a thread's implicit root. */
#include "core/implicit_root.h"

#include "core/interval.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/nesting.h"
#include "core/tree.h"

static void start(struct thread *self)
{
    const struct key key = stint_key_of(self->implicit_root);
    stint_nest_start(self, &key);
    struct region *region = stint_tree_region(self, self->implicit_root);
    if (region)
        region->mismatch_reported = true;
}

void stint_implicit_root_open(struct thread *self, const struct name *name)
{
    self->implicit_root = name;
    self->measures.depth_limit++;
    /* A running function will return before the implicit root closes, so it goes on under it. */
    stint_raise_guard();
    stint_nest_cut_functions(self);
    start(self);
    self->has_cut_functions = true;
    stint_resume_functions(self);
    stint_lower_guard();
}

void stint_implicit_root_reopen(struct thread *self)
{
    const struct region *region = stint_tree_region(self, self->implicit_root);
    if (region && self->top == &self->root && stint_phase(region->current->state) == PHASE_CLOSED)
        start(self);
}

void stint_implicit_root_close(struct thread *self)
{
    const struct region *region = stint_tree_region(self, self->implicit_root);
    const struct node *innermost = self->top;
    while (stint_is_function(innermost))
        innermost = innermost->parent;
    if (region && region == innermost->region && innermost != self->top)
        TELL_LISTENERS(leave_functions);
    if (region && (region == self->top->region || stint_is_detached(region))) {
        const struct key key = stint_key_of(self->implicit_root);
        const struct instant now = stint_stop_time(self);
        stint_nest_stop(self, &key, &now);
        self->measures.depth_limit--;
    }
    self->implicit_root = NULL;
}

void stint_implicit_root_note_beginning(struct thread *self, struct beginning *beginning)
{
    const struct instant now = stint_stop_time(self);
    *beginning = (struct beginning){self->run, now.ticks, self->tree.latest_readings};
}

void stint_implicit_root_cover_all(struct thread *self, const struct name *name,
                                   const struct beginning *beginning)
{
    const struct key key = stint_key_of(name);
    if (self->run != beginning->run)
        return;
    /* Another thread is ending the process, and has no readings of the meters from then. */
    if (self->number != 0) {
        stint_add_span(self, &key, beginning->ticks, stint_stop_time(self).ticks);
        return;
    }
    if (stint_nest_start(self, &key) != 0)
        return;
    if (self->top != &self->root) {
        STORE(self->top->started, beginning->ticks);
        stint_meters_backdate(self, self->top, &beginning->readings);
    }
    const struct instant now = stint_stop_time(self);
    stint_nest_stop(self, &key, &now);
}
