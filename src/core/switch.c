/* Stops one region and starts the next at the same moment, where the hot path cannot. */
#include "core/lookup.h"

/* Makes an ordinary start, and moves its time back to the stop's. */
static NOINLINE int start_since(const char *name, size_t width, uint64_t stopped)
{
    /* Catching up first lets the start change the stack by its own node alone. */
    const struct thread *self = stint_current_thread();
    const struct node *parent = self ? self->top : NULL;
    const int result = stint_start_in_general(name, width, NULL);
    if (!self || self != stint_self || self->top->parent != parent)
        return result;
    /* The stop may have cut a running function, which has gone on since, and is the parent. */
    const bool parent_is_later = parent->started != UNTIMED && parent->started > stopped;
    PUBLISH(self->top->started, parent_is_later ? parent->started : stopped);
    return result;
}

static NOINLINE int switch_in_general(const char *from, const char *to, size_t from_width,
                                      size_t to_width)
{
    struct instant now;
    if (stint_stop_in_general(from, from_width, NULL, &now) == 0)
        return start_since(to, to_width, now.ticks);
    /* A wrong first name must not lose the second region too. */
    if (stint_is_running())
        stint_start_in_general(to, to_width, NULL);
    return -1;
}

/* Returns the node to start, once the top one has been closed, or null if it is not ready. */
static ALWAYS_INLINE struct node *next_node(struct thread *self, const char *name, size_t width)
{
    void *guess = *self->guess;
    if (LIKELY(!stint_doubt(guess) && !stint_is_owed_a_stop(self, guess) &&
               stint_names(guess, FOR_START, name, width)))
        return guess;
    struct node *node = stint_child_by_hash(self, name, stint_length_of(name, width));
    if (node)
        stint_learn(self->guess, node);
    return node;
}

static ALWAYS_INLINE int switch_by_contents(const char *from, const char *to, size_t from_width,
                                            size_t to_width)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : switch_in_general(from, to, from_width, to_width);
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(!from || !to || top->slow_reasons ||
                 !stint_names(top, FOR_STOP, from, from_width)))
        return switch_in_general(from, to, from_width, to_width);
    stint_close_at(self, top, now);
    struct node *next = next_node(self, to, to_width);
    if (UNLIKELY(!next))
        return start_since(to, to_width, now);
    stint_push(self, next);
    stint_open_at(next, now);
    return 0;
}

int stint_switch_strings(const char *from, const char *to)
{
    return switch_by_contents(from, to, TERMINATED, TERMINATED);
}

int stint_switch_fields(const char *from, const char *to, uint32_t from_width, uint32_t to_width)
{
    return switch_by_contents(from, to, from_width, to_width);
}
