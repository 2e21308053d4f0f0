/* Implements the side stack, which holds the starts that open no node (nesting.h). */
#include "core/nesting.h"

#include <string.h>

enum { FIRST_CAPACITY = 64, SEARCHED_AT_MOST = 128 };

void stint_frames_release(struct thread *self)
{
    stint_pages_unmap(self->side.frames, self->side.capacity * sizeof(struct frame));
}

static bool grow(struct thread *self)
{
    struct frame_stack *side = &self->side;
    const uint32_t capacity = side->capacity ? 2 * side->capacity : FIRST_CAPACITY;
    struct frame *grown = capacity <= MAX_FRAMES ? stint_pages_map(capacity * sizeof *grown) : NULL;
    if (!grown)
        return false;
    if (side->count)
        memcpy(grown, side->frames, side->count * sizeof *grown);
    stint_frames_release(self);
    side->frames = grown;
    side->capacity = capacity;
    return true;
}

bool stint_frames_push(struct thread *self, struct region *reentered, uint64_t name_hash)
{
    struct frame_stack *side = &self->side;
    if (side->overflow)
        return false;
    struct frame *last = stint_frames_exposed(self);
    if (last && last->reentered == reentered && last->name_hash == name_hash) {
        last->repeats++;
        return true;
    }
    if (side->count == side->capacity && !grow(self))
        return false;

    side->frames[side->count++] = (struct frame){self->top, reentered, name_hash, 1,
                                                 reentered ? reentered->innermost_frame : 0};
    if (reentered)
        reentered->innermost_frame = side->count;
    self->top->slow_reasons |= SLOW_COVERED;
    return true;
}

static void remove_last(struct thread *self)
{
    const struct frame *frame = &self->side.frames[--self->side.count];
    self->side.overflow = 0;
    if (frame->reentered)
        frame->reentered->innermost_frame = frame->outer_frame;
    if (!stint_frames_exposed(self))
        self->top->slow_reasons &= (uint8_t)~SLOW_COVERED;
}

void stint_frames_pop_one(struct thread *self)
{
    if (--self->side.frames[self->side.count - 1].repeats == 0)
        remove_last(self);
}

void stint_frames_abandon_last(struct thread *self)
{
    const struct frame *frame = &self->side.frames[self->side.count - 1];
    if (!frame->reentered)
        self->side.unrecorded += frame->repeats;
    remove_last(self);
}

bool stint_frames_stop_unrecorded(struct thread *self, uint64_t name_hash)
{
    struct frame_stack *side = &self->side;
    /* The search is bounded, so that stray stops stay cheap after any number of missed ones. */
    for (uint32_t kept = side->count; kept > 0 && side->count - kept < SEARCHED_AT_MOST; kept--) {
        const struct frame *frame = &side->frames[kept - 1];
        if (frame->on != self->top)
            break;
        if (!frame->reentered && frame->name_hash == name_hash) {
            while (side->count > kept)
                stint_frames_abandon_last(self);
            stint_frames_pop_one(self);
            return true;
        }
    }
    return false;
}
