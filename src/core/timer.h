/* The hot path: start and stop for the front ends. All return 0, or -1 after an error.
 *
 * A start checks the thread's guess with one comparison, and a stop checks the top of the stack.
 * Contents are compared, never addresses alone: callers reuse their buffers.
 * `handle` is null for a call by name alone; inlining then removes its test. */
#ifndef STINT_CORE_TIMER_H
#define STINT_CORE_TIMER_H

#include "core/counter.h"
#include "core/interval.h"
#include "core/key.h"
#include "core/padded.h"
#include "core/run.h"
#include "core/threads.h"

/* The width of a name that is a C string, not a blank-padded field. */
#define TERMINATED SIZE_MAX

/* Out of line, so that a right guess pays nothing for hashing, growth or messages. */
int stint_start_after_miss(const char *name, size_t width, int *handle);
int stint_start_slowly(const char *name, size_t width, int *handle);
int stint_stop_slowly(const char *name, size_t width, const int *handle);

int stint_add_call(const char *name, double seconds);
int stint_make_handle(const char *name, int *handle);

static ALWAYS_INLINE bool stint_is_plainly(const struct node *node, const char *name, size_t width,
                                           const int *handle)
{
    if (node->region->detour || (handle && (uint32_t)LOAD(*handle) != node->name_id))
        return false;
    if (__builtin_constant_p(width) && width == TERMINATED)
        return strcmp(name, node->text) == 0;
    return stint_field_holds(name, width, node->text, node->padded_length);
}

static ALWAYS_INLINE void stint_enter(struct thread *self, struct node *node)
{
    stint_push(self, node);
    stint_open_at(node, stint_counter()); /* Last: the lookup is not the region's time. */
}

static ALWAYS_INLINE bool stint_try_start(struct thread *self, const char *name, size_t width,
                                          const int *handle)
{
    struct node *guess = *self->guess;
    if (UNLIKELY(!stint_is_plainly(guess, name, width, handle)))
        return false;
    stint_enter(self, guess);
    return true;
}

static ALWAYS_INLINE bool stint_try_stop(struct thread *self, const char *name, size_t width,
                                         const int *handle)
{
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(!stint_is_plainly(top, name, width, handle)))
        return false;
    stint_close_at(self, top, now);
    return true;
}

static ALWAYS_INLINE int stint_start(const char *name, size_t width, int *handle)
{
    struct thread *self = stint_self;
    const uint64_t gate = LOAD(stint_gate);
    if (UNLIKELY(self->open_gate != gate || !name))
        return gate & GATE_DISABLED ? 0 : stint_start_slowly(name, width, handle);
    if (LIKELY(stint_try_start(self, name, width, handle)))
        return 0;
    return stint_start_after_miss(name, width, handle);
}

static ALWAYS_INLINE int stint_stop(const char *name, size_t width, const int *handle)
{
    struct thread *self = stint_self;
    const uint64_t gate = LOAD(stint_gate);
    if (UNLIKELY(self->open_gate != gate || !name))
        return gate & GATE_DISABLED ? 0 : stint_stop_slowly(name, width, handle);
    if (LIKELY(stint_try_stop(self, name, width, handle)))
        return 0;
    return stint_stop_slowly(name, width, handle);
}

#endif
