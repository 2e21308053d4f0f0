/* A thread's part in the steps (steps.h). Only a tree's owner calls these. */
#ifndef STINT_MODULES_STEPS_THREAD_STEPS_H
#define STINT_MODULES_STEPS_THREAD_STEPS_H

#include "core/thread.h"

/* For a new tree. */
void stint_stepper_join(struct thread *self);
/* Closes the steps that have ended since it last did. */
void stint_stepper_catch_up(struct thread *self);
void stint_stepper_wake(struct thread *self, struct node *node);
void stint_stepper_release(struct thread *self);

/* Where the general code adds to a node's figures. */
static inline void stint_stepper_note(struct thread *self, struct node *node)
{
    if (UNLIKELY(node->slow_reasons & SLOW_ASLEEP))
        stint_stepper_wake(self, node);
}

#endif
