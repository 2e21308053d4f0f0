/* An anchor is a node at the top level of a thread's tree that stands for a path of another thread.
 * A thread that works on behalf of that path moves to the anchor, so that all that it times lies
 * under it. The anchor itself is never open, and acts as a root: it takes no level of the depth
 * limit, and nothing stops it. profile/graft.h puts what lies under it in its place. */
#pragma once

#include "core/thread.h"

/* Returns the name of the anchors that stand for a path of the calling thread. That is null for
 * the root, and after an error. It depends only on the names along the path. */
const struct name *stint_anchor_name(const struct node *path);

void stint_move_to_other_anchor(struct thread *self, const struct name *anchor);

/* Moves a thread that has caught up to an anchor, or with null to its root. A thread that has a
 * region open stays where it is. */
static inline void stint_move_to_anchor(struct thread *self, const struct name *anchor)
{
    const struct region *region = self->top->region;
    if ((region ? region->name_id : 0) != (anchor ? anchor->id : 0))
        stint_move_to_other_anchor(self, anchor);
}
