/* These functions decide what a start or a stop does to a tree in every case: new paths, recursion,
 * overlap, missed and stray stops, limits. doc/reports.md gives the rules. Only a tree's owner
 * calls these. */
#pragma once

#include "base/key.h"
#include "core/thread.h"

/* These return 0, or -1 after an error. */
int stint_nest_start(struct thread *self, const struct key *key);
int stint_nest_stop(struct thread *self, const struct key *key, const struct instant *now);
/* Stops a region that the library itself started. It raises no error if the region has been closed
 * already. */
void stint_nest_stop_if_on(struct thread *self, const struct name *name, const struct instant *now);

/* These two serve a caller that has found the node itself. The first takes a closed child of the
 * top node, and the second a node on the stack. */
void stint_nest_open(struct thread *self, struct node *node);
void stint_nest_close(struct thread *self, struct node *node, const struct instant *now);

/* Ends whatever is open as a missed stop, as when the thread exits. */
void stint_nest_abandon_all(struct thread *self);
/* Turns a region off, and zeroes its figures. */
void stint_nest_reset(struct thread *self, struct region *region);

/* Takes the innermost running functions off the stack, until stint_resume_functions. */
void stint_nest_cut_functions(struct thread *self);

/* Records finished calls whose total the program measured itself. With 0 calls, the time extends
 * the latest call. */
int stint_add_finished_calls(struct thread *self, const struct key *key, uint64_t ns,
                             uint32_t calls);

/* Records a finished call that did not hold the stack, under the innermost region that was open all
 * the while. It ran beside that region's own code. */
void stint_add_span(struct thread *self, const struct key *key, uint64_t began, uint64_t ended);

/* These time another interface's ranges as regions, by the id of a name. The program has not asked
 * for them one by one, so whatever goes wrong with them is no error. Leave a range only if entering
 * it returned true. */
bool stint_range_enter(uint32_t id);
void stint_range_leave(uint32_t id);
/* A range may also begin on any thread, and be added as one call when it ends. */
struct moment stint_range_now(void);
void stint_range_add_span(uint32_t id, struct moment began);

/* The open nodes form a stack by their parent links. A side stack of frames holds, in order, the
 * starts that open no node: recursive re-entries, and regions that are not recorded. */

enum { MAX_FRAMES = 1 << 18 };

struct frame {
    struct node *on;          /* The top node at the time. */
    struct region *reentered; /* This is null for an unrecorded region. */
    uint64_t name_hash;       /* An unrecorded region is known by this alone. */
    uint64_t repeats;         /* Equal starts in a row share a frame. */
    uint32_t outer_frame;     /* The region's innermost_frame before this one. */
};

/* Puts a start on the side stack. Returns false if there is no room. */
bool stint_frames_push(struct thread *self, struct region *reentered, uint64_t name_hash);
/* Takes one start off the last frame. */
void stint_frames_pop_one(struct thread *self);
/* Takes off the last frame, whose stops have not come. */
void stint_frames_abandon_last(struct thread *self);
/* Pairs a stop with an unrecorded start on the top node, if there is one. */
bool stint_frames_stop_unrecorded(struct thread *self, uint64_t name_hash);
void stint_frames_release(struct thread *self);

/* Returns the last frame if it lies on the top node, and otherwise null. */
static inline struct frame *stint_frames_exposed(const struct thread *self)
{
    struct frame *last = self->side.count ? &self->side.frames[self->side.count - 1] : NULL;
    return last && last->on == self->top ? last : NULL;
}
