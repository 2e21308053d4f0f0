/* The hot path: start and stop for the front ends. All return 0, or -1 after an error.
 *
 * A start checks the thread's guess, and a stop checks the top of the stack. A literal is known by
 * its address (literals.h), and any other name by its contents (spelling.h).
 *
 * On some processors each instruction here shows in the time of a pair. So all that is rare is left
 * by a tail call, which spares the rest a stack frame. `handle` is null for a call by name alone,
 * and `width` is often TERMINATED; inlining then removes their tests. */
#pragma once

#include "core/counter.h"
#include "core/interval.h"
#include "core/joined.h"
#include "core/literals.h"
#include "core/run.h"
#include "core/threads.h"

/* These compare the contents of a name, which is not null, with the node that the caller expects.
 */
int stint_start_string(const char *name, int *handle, struct node *node);
int stint_stop_string(const char *name, const int *handle, uint64_t now);
/* The two for fields depend on the processor. */
extern HIDDEN struct field_calls {
    int (*start)(const char *name, size_t width, int *handle, struct thread *self,
                 struct node *node);
    int (*stop)(const char *name, size_t width, const int *handle, struct thread *self,
                struct node *node);
} stint_field_calls;

/* These end a start or a stop whose name was right, and offer the name to the region. */
int stint_start_and_learn(const char *name, size_t width, struct node *node);
int stint_stop_and_learn(const char *name, size_t width, uint64_t now);

/* These look for the node of a start that was not guessed. */
int stint_start_after_miss(const char *name, int *handle);
int stint_start_padded_after_miss(const char *name, size_t width, int *handle);

/* These take any call while timing is enabled. The last one gives the time of its stop. */
int stint_start_slowly(const char *name, size_t width, int *handle);
int stint_stop_slowly(const char *name, size_t width, const int *handle);
int stint_start_in_general(const char *name, size_t width, int *handle);
int stint_stop_in_general(const char *name, size_t width, const int *handle, struct instant *now);

/* These are the slow parts of GPTLscope_begin and GPTLscope_end. */
int stint_scope_begin_by_contents(const char *name, size_t length);
void stint_scope_end_slowly(int scope);

/* These are the slow parts of GPTLswitch, which compare contents. */
int stint_switch_strings(const char *from, const char *to);
int stint_switch_fields(const char *from, const char *to, uint32_t from_width, uint32_t to_width);

int stint_make_handle(const char *name, int *handle);

static ALWAYS_INLINE bool stint_has_handle(const struct node *node, const int *handle)
{
    return !handle || LIKELY((uint32_t)LOAD(*handle) == node->region->name_id);
}

/* Tells whether starting this child of the top node must first settle a missed stop. */
static ALWAYS_INLINE bool stint_is_owed_a_stop(const struct thread *self, const struct node *node)
{
    return UNLIKELY(self->detached_count) && stint_is_detached(node->region);
}

static ALWAYS_INLINE void stint_enter(struct thread *self, struct node *node)
{
    stint_push(self, node);
    /* The clock is read last, since the lookup is not the region's time. */
    stint_open_at(node, stint_counter());
}

/* This is stint_enter for a caller that has just read the node's region. */
static ALWAYS_INLINE void stint_enter_known(struct thread *self, struct node *node)
{
    stint_push_known(self, node);
    stint_open_at(node, stint_counter());
}

static ALWAYS_INLINE int stint_start_elsewhere(const char *name, size_t width, int *handle)
{
    return width == TERMINATED ? stint_start_after_miss(name, handle)
                               : stint_start_padded_after_miss(name, width, handle);
}

/* Starts a child of the top node, whose name has been compared. */
static ALWAYS_INLINE int stint_start_if(bool is_spelt, struct thread *self, struct node *node,
                                        const char *name, size_t width, int *handle)
{
    if (!is_spelt || stint_is_owed_a_stop(self, node))
        return stint_start_elsewhere(name, width, handle);
    if (stint_is_time_to_learn(node))
        return stint_start_and_learn(name, width, node);
    stint_enter_known(self, node);
    return 0;
}

/* Stops the top node, whose name has been compared. */
static ALWAYS_INLINE int stint_stop_if(bool is_spelt, struct thread *self, struct node *top,
                                       const char *name, size_t width, const int *handle,
                                       uint64_t now)
{
    if (!is_spelt)
        return stint_stop_slowly(name, width, handle);
    if (stint_is_time_to_learn(top))
        return stint_stop_and_learn(name, width, now);
    return stint_close_at(self, top, now);
}

static ALWAYS_INLINE int stint_start_on(struct thread *self, const char *name, size_t width,
                                        int *handle)
{
    void *guess = *self->guess;
    struct node *node = guess;
    if (UNLIKELY(stint_doubt(guess) || !stint_has_handle(node, handle)))
        return stint_start_elsewhere(name, width, handle);
    if (stint_is_literal(node->region, FOR_START, name, width) ||
        (stint_is_known_buffer(node->region, FOR_START, name, width) &&
         stint_blocks_spell(node, name))) {
        stint_enter_known(self, node);
        return 0;
    }
    if (UNLIKELY(!name))
        return stint_start_slowly(name, width, handle);
    if (width != TERMINATED)
        return stint_field_calls.start(name, width, handle, self, node);
    if (!stint_fits_blocks(node, name))
        return stint_start_string(name, handle, node);
    return stint_start_if(stint_blocks_spell(node, name), self, node, name, width, handle);
}

static ALWAYS_INLINE int stint_stop_on(struct thread *self, const char *name, size_t width,
                                       const int *handle)
{
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons || !stint_has_handle(top, handle)))
        return stint_stop_slowly(name, width, handle);
    if (stint_is_literal(top->region, FOR_STOP, name, width))
        return stint_close_at(self, top, stint_counter());
    if (width != TERMINATED)
        return LIKELY(name) ? stint_field_calls.stop(name, width, handle, self, top)
                            : stint_stop_slowly(name, width, handle);
    /* The clock is read first, since the comparison is not the region's time. */
    const uint64_t now = stint_counter();
    if (stint_is_known_buffer(top->region, FOR_STOP, name, width))
        return stint_blocks_spell(top, name) ? stint_close_at(self, top, now)
                                             : stint_stop_slowly(name, width, handle);
    if (UNLIKELY(!name))
        return stint_stop_slowly(name, width, handle);
    if (!stint_fits_blocks(top, name))
        return stint_stop_string(name, handle, now);
    return stint_stop_if(stint_blocks_spell(top, name), self, top, name, width, handle, now);
}

static ALWAYS_INLINE int stint_start(const char *name, size_t width, int *handle)
{
    struct thread *self = stint_self;
    if (LIKELY(stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_start_on(self, name, width, handle);
    return stint_is_disabled() ? 0 : stint_start_slowly(name, width, handle);
}

static ALWAYS_INLINE int stint_stop(const char *name, size_t width, const int *handle)
{
    struct thread *self = stint_self;
    if (LIKELY(stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_stop_on(self, name, width, handle);
    return stint_is_disabled() ? 0 : stint_stop_slowly(name, width, handle);
}

static ALWAYS_INLINE int stint_switch_by_contents(const char *from, const char *to,
                                                  size_t from_width, size_t to_width)
{
    return from_width == TERMINATED
               ? stint_switch_strings(from, to)
               : stint_switch_fields(from, to, (uint32_t)from_width, (uint32_t)to_width);
}

static ALWAYS_INLINE int stint_switch(const char *from, size_t from_width, const char *to,
                                      size_t to_width)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_switch_by_contents(from, to, from_width, to_width);
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons) || UNLIKELY(self->spans) ||
        !stint_is_literal(top->region, FOR_STOP, from, from_width))
        return stint_switch_by_contents(from, to, from_width, to_width);
    void *guess = top->next_guess;
    struct node *next = guess;
    if (UNLIKELY(stint_doubt(guess)) || !stint_is_literal(next->region, FOR_START, to, to_width))
        return stint_switch_by_contents(from, to, from_width, to_width);
    const uint64_t now = stint_counter();
    stint_finish_call(top, now);
    stint_push_known(self, next);
    stint_open_at(next, now);
    return 0;
}

/* The length may be TERMINATED. A literal ends in a NUL, so any length that reaches it will do. */
static ALWAYS_INLINE int stint_scope_begin(const char *name, size_t length)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : stint_scope_begin_by_contents(name, length);
    void *guess = *self->guess;
    struct node *node = guess;
    if (UNLIKELY(stint_doubt(guess) ||
                 !stint_is_literal(node->region, FOR_START, name, TERMINATED) ||
                 node->length > length))
        return stint_scope_begin_by_contents(name, length);
    const uint32_t scope = node->region->name_id;
    stint_enter_known(self, node);
    return (int)scope;
}

static ALWAYS_INLINE bool stint_is_top_scope(const struct thread *self, int scope)
{
    return LIKELY(!self->top->slow_reasons && self->top->region->name_id == (uint32_t)scope);
}

static ALWAYS_INLINE void stint_scope_end(int scope)
{
    struct thread *self = stint_self;
    if (LIKELY(stint_is_open(self, LOAD(stint_epoch.word)) && stint_is_top_scope(self, scope)))
        stint_close_at(self, self->top, stint_counter());
    else if (scope)
        stint_scope_end_slowly(scope);
}
