/* The hot path for a name that comes in two parts, a prefix and a field (joined.h). */
#include "core/timer.h"

static ALWAYS_INLINE bool has_joined_name(const struct node *node, const struct short_text *prefix,
                                          const char *name, size_t width, padding_test *is_blank)
{
    const size_t length = prefix->length;
    return LIKELY(
        node->length > length && !node->ends_in_blank &&
        (!length || stint_same_in_blocks(node->text, prefix->text, length - 1)) &&
        stint_field_holds(name, width, node->text + length, node->length - length, is_blank));
}

static ALWAYS_INLINE int start_joined(const char *name, size_t width,
                                      const struct short_text *prefix, joined_call *otherwise,
                                      padding_test *is_blank)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : otherwise(name, width);
    void *guess = *self->guess;
    if (UNLIKELY(stint_doubt(guess) || stint_is_owed_a_stop(self, guess) ||
                 !has_joined_name(guess, prefix, name, width, is_blank)))
        return otherwise(name, width);
    stint_enter(self, guess);
    return 0;
}

static ALWAYS_INLINE int stop_joined(const char *name, size_t width,
                                     const struct short_text *prefix, joined_call *otherwise,
                                     padding_test *is_blank)
{
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, LOAD(stint_epoch.word))))
        return stint_is_disabled() ? 0 : otherwise(name, width);
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons || !has_joined_name(top, prefix, name, width, is_blank)))
        return otherwise(name, width);
    return stint_close_at(self, top, now);
}

/* A wide field needs a call, and so a stack frame, which the others are spared. */

static NOINLINE int start_wide(const char *name, size_t width, const struct short_text *prefix,
                               joined_call *otherwise)
{
    return start_joined(name, width, prefix, otherwise, stint_padding_is_blank);
}

static NOINLINE int stop_wide(const char *name, size_t width, const struct short_text *prefix,
                              joined_call *otherwise)
{
    return stop_joined(name, width, prefix, otherwise, stint_padding_is_blank);
}

int stint_start_joined(const char *name, size_t width, const struct short_text *prefix,
                       joined_call *otherwise)
{
    return UNLIKELY(width > SHORT_PADDING)
               ? start_wide(name, width, prefix, otherwise)
               : start_joined(name, width, prefix, otherwise, stint_short_padding_is_blank);
}

int stint_stop_joined(const char *name, size_t width, const struct short_text *prefix,
                      joined_call *otherwise)
{
    return UNLIKELY(width > SHORT_PADDING)
               ? stop_wide(name, width, prefix, otherwise)
               : stop_joined(name, width, prefix, otherwise, stint_short_padding_is_blank);
}
