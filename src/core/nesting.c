/* Handles every start, stop and reset that the hot path cannot. */
#include "core/nesting.h"

#include <stdio.h>

#include "base/messages.h"
#include "core/interval.h"
#include "core/literals.h"
#include "core/meters.h"
#include "core/names.h"
#include "core/threads.h"
#include "core/tree.h"

static bool is_on(const struct region *region)
{
    return region && stint_phase(region->current->state) != PHASE_CLOSED;
}

static void set_reentries(struct region *region, uint64_t reentries)
{
    STORE(region->reentries, reentries);
    if (reentries)
        region->current->slow_reasons |= SLOW_RECURSING;
    else
        region->current->slow_reasons &= (uint8_t)~SLOW_RECURSING;
}

static void pop(struct thread *self, struct node *node)
{
    stint_pop(self, node);
    if (self->measures.marks && !stint_is_function(node))
        self->measures.marks->pop();
}

enum ending {
    STOPPED_IN_ORDER,
    STOPPED_AFTER_PARENT,
    NEVER_STOPPED,
    CUT /* The node is a function that is still running. Its call is counted where it is resumed. */
};

/* Closes a node that is off the stack, with any recursive calls that are still open in it. */
static void finish(struct thread *self, struct node *node, const struct instant *end,
                   enum ending ending)
{
    struct region *region = node->region;
    struct extras *extras = stint_at(node->extras);
    const uint64_t calls = ending == CUT ? 0 : 1 + region->reentries;
    const bool is_detached = stint_phase(node->state) == PHASE_DETACHED;
    self->detached_count -= is_detached;
    stint_wake(self, node);
    self->has_watched_stop |= node->slow_reasons & SLOW_WATCHED && ending != NEVER_STOPPED;
    if (self->spans && ending == STOPPED_AFTER_PARENT)
        stint_spans_add_beside(self->spans, node, node->started, end->ticks);
    else if (self->spans && node->started != UNTIMED)
        stint_spans_add_call(self->spans, node, end->ticks);

    const uint64_t state = stint_begin_change(node);
    if (self->measures.meters)
        stint_meters_close(self, node, is_detached, !is_detached || ending != NEVER_STOPPED);
    if (node->started != UNTIMED && ending == CUT)
        stint_add_to(&node->total, stint_elapsed(node->started, end->ticks));
    else if (node->started != UNTIMED)
        stint_record_ticks(node, end->ticks - node->started);
    if (stint_is_function(node))
        STORE(node->started, UNTIMED);
    if (extras) {
        stint_add_to(&extras->cpu_ns.user,
                     stint_elapsed(extras->cpu_ns.user_at_start, end->cpu_user_ns));
        stint_add_to(&extras->cpu_ns.system,
                     stint_elapsed(extras->cpu_ns.system_at_start, end->cpu_system_ns));
        stint_add_to(&extras->recursive_calls, region->reentries);
        if (ending == NEVER_STOPPED)
            stint_add_to(&extras->missed_stops, calls);
        if (ending == STOPPED_AFTER_PARENT) {
            stint_add_to(&extras->overlaps, 1);
            stint_add_to(&extras->ticks_beside_parent,
                         stint_elapsed(extras->detached.ticks, end->ticks));
        }
    }
    set_reentries(region, 0);
    stint_end_change(node, state, calls, PHASE_CLOSED);
}

static void settle_as_missed(struct thread *self, struct region *region)
{
    const struct extras *extras = stint_at(region->current->extras);
    finish(self, region->current, &extras->detached, NEVER_STOPPED);
}

/* Takes the top node off the stack. Only a later start or stop tells when it really ended. */
static void detach_top(struct thread *self, const struct instant *now)
{
    struct node *node = self->top;
    struct extras *extras = stint_is_function(node) ? NULL : stint_tree_extras(self, node);
    pop(self, node);
    if (!extras) {
        self->has_cut_functions |= stint_is_function(node);
        finish(self, node, now, stint_is_function(node) ? CUT : NEVER_STOPPED);
        return;
    }
    const uint64_t state = stint_begin_change(node);
    stint_meters_detach(self, node);
    STORE(extras->detached.ticks, now->ticks);
    STORE(extras->detached.cpu_user_ns, now->cpu_user_ns);
    STORE(extras->detached.cpu_system_ns, now->cpu_system_ns);
    stint_end_change(node, state, 0, PHASE_DETACHED);

    stint_forget_start_literal(node->region);
    self->detached_count++;
}

/* Clears the stack down to a node, leaving the first `frames_kept` frames.
 * Returns the innermost region taken off that no message has named yet, or null. */
static const struct region *unwind(struct thread *self, const struct node *floor,
                                   uint32_t frames_kept, const struct instant *now)
{
    const struct region *to_report = NULL;
    for (;;) {
        const struct frame *frame = stint_frames_exposed(self);
        struct region *region = NULL;
        if (frame && self->side.count > frames_kept) {
            region = frame->reentered;
            stint_frames_abandon_last(self);
        } else if (self->top != floor && !stint_is_base(self->top)) {
            region = stint_is_function(self->top) ? NULL : self->top->region;
            detach_top(self, now);
        } else {
            return to_report;
        }
        if (region && !region->mismatch_reported) {
            region->mismatch_reported = true;
            to_report = to_report ? to_report : region;
        }
    }
}

static void warn_of_overlap(const struct thread *self, const struct node *stopped,
                            const struct region *inner)
{
    if (inner)
        stint_warn("thread %d stopped \"%s\" while \"%s\" was still on inside it", self->number,
                   stopped->text, inner->current->text);
}

static void skip(struct thread *self, const struct key *key)
{
    if (!stint_frames_push(self, NULL, key->hash))
        self->side.unrecorded++;
}

static void reenter(struct thread *self, struct region *region)
{
    if (!stint_frames_push(self, region, 0))
        self->side.overflow++;
    set_reentries(region, region->reentries + 1);
}

void stint_nest_open(struct thread *self, struct node *node)
{
    if (stint_is_detached(node->region))
        settle_as_missed(self, node->region);
    struct extras *extras = self->measures.cpu_time ? stint_tree_extras(self, node) : NULL;
    stint_push(self, node);
    if (self->measures.marks && !stint_is_function(node))
        self->measures.marks->push(node->text);
    if (self->measures.meters)
        stint_meters_open(self, node);
    const struct instant now = stint_now(&self->measures);
    if (extras) {
        PUBLISH(extras->cpu_ns.user_at_start, now.cpu_user_ns);
        PUBLISH(extras->cpu_ns.system_at_start, now.cpu_system_ns);
    }
    stint_open_at(node, now.ticks);
}

static int start(struct thread *self, const struct key *key)
{
    if (self->top->depth >= self->measures.depth_limit) {
        skip(self, key);
        return 0;
    }
    struct node *node = stint_tree_child(self, key);
    if (!node) {
        struct region *region = stint_tree_region(self, stint_name_find(key));
        if (region && stint_phase(region->current->state) == PHASE_OPEN) {
            /* A program may mark one region both by a range and by name, which is no recursion. */
            if (region->open_ranges && region == self->top->region)
                skip(self, key);
            else
                reenter(self, region);
            return 0;
        }
        node = stint_tree_add_child(self, key);
    }
    if (!node) {
        skip(self, key);
        return -1;
    }
    stint_learn(self->guess, node);
    stint_nest_open(self, node);
    return 0;
}

int stint_nest_start(struct thread *self, const struct key *key)
{
    stint_raise_guard();
    const int result = start(self, key);
    stint_lower_guard();
    return result;
}

static void stop_reentry(struct thread *self, struct region *region, const struct instant *now)
{
    struct node *node = region->current;
    const uint32_t frame = region->innermost_frame;
    if (self->side.overflow) {
        self->side.overflow--;
    } else if (frame) {
        warn_of_overlap(self, node, unwind(self, self->side.frames[frame - 1].on, frame, now));
        stint_frames_pop_one(self);
    }
    stint_wake(self, node);
    struct extras *extras = stint_tree_extras(self, node);
    const uint64_t state = stint_begin_change(node);
    if (extras)
        stint_add_to(&extras->recursive_calls, 1);
    set_reentries(region, region->reentries - 1);
    stint_end_change(node, state, 1, stint_phase(state));
}

/* Returns the number of frames that were pushed before an open node was started. */
static uint32_t frames_below(const struct thread *self, const struct node *node)
{
    uint32_t count = self->side.count;
    while (count > 0 && self->side.frames[count - 1].on->depth >= node->depth)
        count--;
    return count;
}

static int stop_stray(struct thread *self, const struct key *key, const struct region *region)
{
    if (self->side.unrecorded) {
        self->side.unrecorded--;
        return 0;
    }
    char elsewhere[80];
    const char *cause = region ? "it is not on" : "it was never started there";
    const int holder = stint_thread_in_region(stint_name_find(key));
    snprintf(elsewhere, sizeof elsewhere, "it is on in thread %d, which alone can stop it", holder);
    if (region && region->was_on_at_reset && region->current->state == 0)
        cause = "a reset has turned it off";
    else if (holder >= 0 && !region)
        cause = elsewhere;
    const struct frame *frame = stint_frames_exposed(self);
    const struct node *top = self->top;
    while (stint_is_function(top))
        top = top->parent;
    struct region *innermost = frame && frame->reentered ? frame->reentered : top->region;
    if (!innermost || (innermost == top->region && stint_is_base(top)))
        return stint_error("thread %d cannot stop \"%.*s\": %s, and no region is open",
                           self->number, KEY_TEXT(key), cause);
    /* This is most likely a misspelt stop of the innermost region, so its missed stop needs no
     * second message. */
    innermost->mismatch_reported = true;
    return stint_error("thread %d cannot stop \"%.*s\": %s; the innermost open region is \"%s\"",
                       self->number, KEY_TEXT(key), cause, innermost->current->text);
}

static struct region *region_to_stop(const struct thread *self, const struct key *key)
{
    const struct node *top = self->top;
    if (top->length == key->length && stint_same_bytes(top->text, key->text, key->length))
        return top->region;
    return stint_tree_region(self, stint_name_find(key));
}

/* Returns a region that was left on inside it, as unwind does. */
static const struct region *stop_in_order(struct thread *self, struct node *node,
                                          const struct instant *now)
{
    const struct region *inner = unwind(self, node, frames_below(self, node), now);
    pop(self, node);
    finish(self, node, now, STOPPED_IN_ORDER);
    return inner;
}

void stint_nest_close(struct thread *self, struct node *node, const struct instant *now)
{
    stop_in_order(self, node, now);
}

static int stop(struct thread *self, const struct key *key, const struct instant *now)
{
    if (stint_frames_stop_unrecorded(self, key->hash))
        return 0;
    struct region *region = region_to_stop(self, key);
    if (!is_on(region))
        return stop_stray(self, key, region);

    struct node *node = region->current;
    if (region->reentries) {
        stop_reentry(self, region, now);
    } else if (stint_is_detached(region)) {
        finish(self, node, now, STOPPED_AFTER_PARENT);
    } else {
        warn_of_overlap(self, node, stop_in_order(self, node, now));
    }
    return 0;
}

int stint_nest_stop(struct thread *self, const struct key *key, const struct instant *now)
{
    stint_raise_guard();
    const int result = stop(self, key, now);
    stint_resume_functions(self);
    stint_lower_guard();
    if (UNLIKELY(self->has_watched_stop)) {
        self->has_watched_stop = false;
        TELL_LISTENERS(after_watched_stop, self, now->ticks);
    }
    return result;
}

void stint_nest_stop_if_on(struct thread *self, const struct name *name, const struct instant *now)
{
    const struct key key = stint_key_of(name);
    if (!stint_frames_stop_unrecorded(self, key.hash) && is_on(stint_tree_region(self, name)))
        stint_nest_stop(self, &key, now);
}

void stint_nest_cut_functions(struct thread *self)
{
    while (stint_is_function(self->top) && !stint_frames_exposed(self)) {
        const struct instant now = stint_stop_time(self);
        detach_top(self, &now);
    }
}

void stint_nest_abandon_all(struct thread *self)
{
    /* A thread that has opened nothing need not attach its meters. */
    const struct instant now =
        stint_is_base(self->top) ? stint_now(&self->measures) : stint_stop_time(self);
    unwind(self, &self->root, 0, &now);
    self->side.unrecorded = 0;
    for (uint32_t i = 0; self->detached_count > 0; i++) {
        struct region *region = stint_table_get(stint_own_arena(), &self->tree.regions, i);
        if (stint_is_detached(region))
            settle_as_missed(self, region);
    }
}

static void zero(struct thread *self, struct node *node)
{
    TELL_LISTENERS(reset_node, self, node);
    stint_begin_change(node);
    stint_meters_zero(self, node);
    if (stint_is_function(node)) {
        STORE(node->gap, 0);
        STORE(node->countdown, 0);
    }
    STORE(node->total, 0);
    STORE(node->shortest, NEVER_TIMED);
    STORE(node->longest, 0);
    struct extras *extras = stint_at(node->extras);
    if (extras)
        stint_zero_words(extras, offsetof(struct extras, metered));
    stint_end_change(node, 0, 0, PHASE_CLOSED);
}

void stint_nest_reset(struct thread *self, struct region *region)
{
    struct node *current = region->current;
    self->detached_count -= stint_is_detached(region);
    if (stint_phase(current->state) == PHASE_OPEN) {
        region->was_on_at_reset = true;
        const struct instant now = stint_stop_time(self);
        unwind(self, current, frames_below(self, current), &now);
        pop(self, current);
    }
    for (struct node *node = stint_at(region->newest_node); node; node = stint_at(node->older_node))
        zero(self, node);
    TELL_LISTENERS(reset_region, self, region);
    STORE(region->latest, 0);
    set_reentries(region, 0);

    region->open_ranges = 0;
    region->mismatch_reported = false;
}
