/* A meter is whatever a thread reads beside the clock at each start and stop, such as event counts.
 * Only a tree's owner calls these. */
#pragma once

#include "core/thread.h"

/* A back end provides these functions. Each call is for the calling thread, and the state is that
 * thread's own. */
struct meters {
    /* Returns the thread's state, or null if the run with that serial number is over or memory has
     * run out. */
    void *(*attach)(uint64_t run);
    /* Returns a bit for each value that it has set. */
    uint64_t (*read)(void *state, uint64_t *values);
    void (*detach)(void *state, bool is_exiting);
};

/* Reads the meters into the tree's latest readings, which the functions below use. */
void stint_meters_read(struct thread *self);
void stint_meters_release(struct thread *self, bool is_exiting);

/* Begins a node's counts. It reads the meters itself, as late as it can. */
void stint_meters_open(struct thread *self, struct node *node);
/* Treats an open node as if it had started at those readings. */
void stint_meters_backdate(const struct thread *self, const struct node *node,
                           const struct readings *readings);
void stint_meters_detach(const struct thread *self, const struct node *node);
/* Adds to a node's counts. A detached node ends either now or where it was detached. */
void stint_meters_close(const struct thread *self, const struct node *node, bool is_detached,
                        bool ends_now);
void stint_meters_zero(const struct thread *self, const struct node *node);

/* These do the whole of a rightly guessed start, and of a stop of the top node, in a run that reads
 * only the counter and the meters, or only the ordered counter. They return 0. */
int stint_meters_start(struct thread *self, struct node *node);
int stint_meters_stop(struct thread *self, struct node *node);

/* Reads the clocks and the meters for a stop. */
static inline struct instant stint_stop_time(struct thread *self)
{
    const struct instant now = stint_now(&self->measures);
    if (self->measures.meters)
        stint_meters_read(self);
    return now;
}
