/* The side stack. The open nodes are a stack by their parent links; this holds, in order, the
 * starts that open no node: recursive re-entries, and regions that are not recorded. */
#ifndef STINT_CORE_FRAMES_H
#define STINT_CORE_FRAMES_H

#include "core/thread.h"

enum { MAX_FRAMES = 1 << 18 };

struct frame {
    struct node *on;          /* The top node at the time. */
    struct region *reentered; /* Null for an unrecorded region, */
    uint64_t name_hash;       /* which is known by this alone. */
    uint64_t repeats;         /* Equal starts in a row share a frame. */
    uint32_t outer_frame;     /* The region's innermost_frame before this one. */
};

/* Returns false if there is no room. */
bool stint_frames_push(struct thread *self, struct region *reentered, uint64_t name_hash);
/* Takes one start off the last frame. */
void stint_frames_pop_one(struct thread *self);
/* Takes off the last frame, whose stops have not come. */
void stint_frames_abandon_last(struct thread *self);
/* Pairs a stop with an unrecorded start on the top node, if there is one. */
bool stint_frames_stop_unrecorded(struct thread *self, uint64_t name_hash);
void stint_frames_release(struct thread *self);

/* The last frame if it lies on the top node, else null. */
static inline struct frame *stint_frames_exposed(const struct thread *self)
{
    struct frame *last = self->side.count ? &self->side.frames[self->side.count - 1] : NULL;
    return last && last->on == self->top ? last : NULL;
}

#endif
