/* The hot path: start and stop for the front ends. All return 0, or -1 after an error.
 *
 * A start checks the thread's guess with one comparison, and a stop checks the top of the stack.
 * Contents are compared, never addresses alone: callers reuse their buffers.
 * `handle` is null for a call by name alone; inlining then removes its test. */
#pragma once

#include "base/key.h"
#include "core/counter.h"
#include "core/interval.h"
#include "core/joined.h"
#include "core/run.h"
#include "core/threads.h"

/* The first functions compare a name with a blank-padded field, as Fortran passes, without trimming
 * it first. */

#define EIGHT_BLANKS UINT64_C(0x2020202020202020)

/* The compiler maps this to the processor's vector registers. */
typedef uint64_t stint_block __attribute__((vector_size(16)));

enum { BLOCK = sizeof(stint_block), SHORT_PADDING = 4 * BLOCK };

static ALWAYS_INLINE stint_block stint_unlike_blanks(const char *bytes)
{
    stint_block block;
    memcpy(&block, bytes, sizeof block);
    return block ^ EIGHT_BLANKS;
}

/* The length must exceed SHORT_PADDING. */
bool stint_long_padding_is_blank(const char *bytes, size_t length);

/* Reads from both ends, overlapping in the middle, so that no length needs a loop. */
static ALWAYS_INLINE bool stint_all_blank(const char *bytes, size_t length)
{
    if (length < BLOCK)
        return stint_same_bytes(bytes, "                       ", length);
    if (length > SHORT_PADDING)
        return stint_long_padding_is_blank(bytes, length);
    const char *last = bytes + length - BLOCK;
    stint_block unlike = stint_unlike_blanks(bytes) | stint_unlike_blanks(last);
    if (length > SHORT_PADDING / 2)
        unlike |= stint_unlike_blanks(bytes + BLOCK) | stint_unlike_blanks(last - BLOCK);
    return (unlike[0] | unlike[1]) == 0;
}

/* Tells whether the field holds this text, which must not end in a blank. */
static ALWAYS_INLINE bool stint_field_holds(const char *field, size_t width, const char *text,
                                            size_t length)
{
    if (UNLIKELY(length > width || !stint_same_bytes(field, text, length)))
        return false;
    return length == width || stint_all_blank(field + length, width - length) ||
           field[length] == '\0';
}

/* This stands for the width of a name that is a C string, not a blank-padded field. */
#define TERMINATED SIZE_MAX

/* These are out of line, so that a right guess pays nothing for hashing, growth or messages. */
int stint_start_after_miss(const char *name, int *handle);
int stint_start_padded_after_miss(const char *name, size_t width, int *handle);
int stint_start_slowly(const char *name, size_t width, int *handle);
int stint_stop_slowly(const char *name, size_t width, const int *handle);

/* These are the slow parts of GPTLscope_begin and GPTLscope_end. */
int stint_scope_begin_slowly(const char *name, size_t length);
void stint_scope_end_slowly(int scope);

int stint_make_handle(const char *name, int *handle);

static ALWAYS_INLINE bool stint_has_handle(const struct node *node, const int *handle)
{
    return !handle || (uint32_t)LOAD(*handle) == node->region->name_id;
}

static ALWAYS_INLINE bool stint_is_named(const struct node *node, const char *name, size_t width,
                                         const int *handle)
{
    if (UNLIKELY(!stint_has_handle(node, handle)))
        return false;
    if (width == TERMINATED)
        return strcmp(name, node->text) == 0;
    return !node->ends_in_blank && stint_field_holds(name, width, node->text, node->length);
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

static ALWAYS_INLINE bool stint_is_right_guess(const struct thread *self, const void *guess,
                                               const char *name, size_t width, const int *handle)
{
    return LIKELY(!stint_doubt(guess) && !stint_is_owed_a_stop(self, guess) &&
                  stint_is_named(guess, name, width, handle));
}

static ALWAYS_INLINE bool stint_try_start(struct thread *self, const char *name, size_t width,
                                          const int *handle)
{
    void *guess = *self->guess;
    if (UNLIKELY(!stint_is_right_guess(self, guess, name, width, handle)))
        return false;
    stint_enter(self, guess);
    return true;
}

static ALWAYS_INLINE bool stint_try_stop(struct thread *self, const char *name, size_t width,
                                         const int *handle)
{
    const uint64_t now = stint_counter();
    struct node *top = self->top;
    if (UNLIKELY(top->slow_reasons || !stint_is_named(top, name, width, handle)))
        return false;
    stint_close_at(self, top, now);
    return true;
}

static ALWAYS_INLINE int stint_start(const char *name, size_t width, int *handle)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    if (UNLIKELY(epoch & EPOCH_DISABLED))
        return 0;
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, epoch) || !name))
        return stint_start_slowly(name, width, handle);
    if (LIKELY(stint_try_start(self, name, width, handle)))
        return 0;
    return width == TERMINATED ? stint_start_after_miss(name, handle)
                               : stint_start_padded_after_miss(name, width, handle);
}

static ALWAYS_INLINE int stint_stop(const char *name, size_t width, const int *handle)
{
    const uint64_t epoch = LOAD(stint_epoch.word);
    if (UNLIKELY(epoch & EPOCH_DISABLED))
        return 0;
    struct thread *self = stint_self;
    if (UNLIKELY(!stint_is_open(self, epoch) || !name))
        return stint_stop_slowly(name, width, handle);
    if (LIKELY(stint_try_stop(self, name, width, handle)))
        return 0;
    return stint_stop_slowly(name, width, handle);
}

static ALWAYS_INLINE bool stint_is_guess_of(const struct thread *self, const void *guess,
                                            const char *name, size_t length)
{
    const struct node *node = guess;
    return LIKELY(!stint_doubt(guess) && !stint_is_owed_a_stop(self, node) &&
                  node->length == length && stint_same_bytes(node->text, name, length));
}

static ALWAYS_INLINE int stint_scope_begin(const char *name, size_t length)
{
    struct thread *self = stint_self;
    const uint64_t epoch = LOAD(stint_epoch.word);
    if (UNLIKELY(!stint_is_open(self, epoch) || !name ||
                 !stint_is_guess_of(self, *self->guess, name, length)))
        return epoch & EPOCH_DISABLED ? 0 : stint_scope_begin_slowly(name, length);
    struct node *node = (void *)*self->guess;
    stint_enter(self, node);
    return (int)node->region->name_id;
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
