#include "core/joined.h"

#include "core/timer.h"

static ALWAYS_INLINE bool is_named(const struct node *node, const char *prefix, size_t length,
                                   const char *name, size_t width)
{
    return LIKELY(node->length > length && !node->ends_in_blank &&
                  stint_same_bytes(node->text, prefix, length) &&
                  stint_field_holds(name, width, node->text + length, node->length - length));
}

bool stint_try_start_joined(const char *prefix, size_t length, const char *name, size_t width)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    struct thread *self = stint_self;
    if (UNLIKELY(self->open_epoch != epoch))
        return epoch & EPOCH_DISABLED;
    void *guess = *self->guess;
    if (UNLIKELY(stint_doubt(guess) || stint_is_owed_a_stop(self, guess) ||
                 !is_named(guess, prefix, length, name, width)))
        return false;
    stint_enter(self, guess);
    return true;
}

bool stint_try_stop_joined(const char *prefix, size_t length, const char *name, size_t width)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    struct thread *self = stint_self;
    if (UNLIKELY(self->open_epoch != epoch))
        return epoch & EPOCH_DISABLED;
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons || !is_named(top, prefix, length, name, width)))
        return false;
    stint_close_at(self, top, now);
    return true;
}

int stint_add_calls(const char *name, double seconds, int count)
{
    return stint_add_call(name, seconds, count < 0 ? 0 : (uint32_t)count);
}

bool stint_is_timing_disabled(void)
{
    return stint_is_disabled();
}
