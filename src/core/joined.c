/* The hot path for a name that comes in two parts, a prefix and a field (joined.h). */
#include "core/timer.h"

static ALWAYS_INLINE bool has_joined_name(const struct node *node, const struct short_text *prefix,
                                          const char *name, size_t width)
{
    const size_t length = prefix->length;
    return LIKELY(node->length > length && !node->ends_in_blank &&
                  stint_same_bytes(node->text, prefix->text, length) &&
                  stint_field_holds(name, width, node->text + length, node->length - length));
}

/* Models trim their names, and their prefixes are short. That case needs few registers. */
static ALWAYS_INLINE bool has_trimmed_name(const struct node *node, const struct short_text *prefix,
                                           const char *name, size_t width)
{
    const size_t length = prefix->length;
    if (UNLIKELY(length > BLOCK) || UNLIKELY(node->length != length + width) ||
        UNLIKELY(node->ends_in_blank))
        return false;
    return stint_same_in_blocks(prefix->text, node->text, (long)length - 1) &&
           stint_same_bytes(name, node->text + length, width);
}

static NOINLINE int start_guess(const char *name, size_t width, const struct short_text *prefix,
                                joined_call *otherwise)
{
    struct thread *self = stint_self;
    struct node *node = (void *)*self->guess;
    if (UNLIKELY(stint_is_owed_a_stop(self, node) || !has_joined_name(node, prefix, name, width)))
        return otherwise(name, width);
    stint_enter(self, node);
    return 0;
}

static NOINLINE int stop_top(const char *name, size_t width, const struct short_text *prefix,
                             joined_call *otherwise)
{
    const uint64_t now = stint_counter();
    struct thread *self = stint_self;
    return LIKELY(has_joined_name(self->top, prefix, name, width))
               ? stint_close_at(self, self->top, now)
               : otherwise(name, width);
}

int stint_start_joined(const char *name, size_t width, const struct short_text *prefix,
                       joined_call *otherwise)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : otherwise(name, width);
    void *guess = *self->guess;
    if (UNLIKELY(stint_doubt(guess)))
        return otherwise(name, width);
    if (UNLIKELY(self->detached_count) || !has_trimmed_name(guess, prefix, name, width))
        return start_guess(name, width, prefix, otherwise);
    stint_enter_known(self, guess);
    return 0;
}

int stint_stop_joined(const char *name, size_t width, const struct short_text *prefix,
                      joined_call *otherwise)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : otherwise(name, width);
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons))
        return otherwise(name, width);
    if (!has_trimmed_name(top, prefix, name, width))
        return stop_top(name, width, prefix, otherwise);
    return stint_close_at(self, top, stint_counter());
}
