/* A listener hears all that the core tells the layers above. A start or a stop comes here only on a
 * new call path, after the epoch or its thread's bell has changed, or for a node that a module has
 * marked (enum slow_reason). */
#pragma once

#include "format/layout.h"

struct plan;
struct thread;

/* A listener leaves null what it need not hear. */
struct listener {
    /* These come under LOCK_RUN. */
    void (*begin_run)(const struct plan *plan); /* The run has its clock, but no tree yet. */
    void (*reset_run)(void);                    /* The program has reset everything. */
    void (*end_run)(void);                      /* The trees can still be read. */
    void (*release_run)(void);                  /* The trees are out of the readers' reach. */
    void (*add_tree)(struct thread *self);      /* Readers cannot see the tree yet. */
    void (*join_thread)(struct thread *self);   /* The caller now owns a tree, new or not. */

    /* This comes on any thread, and for scratch trees too. */
    void (*free_tree)(struct thread *thread);

    /* The rest come on the tree's owner, under no lock. */
    void (*exit_thread)(struct thread *self);
    /* The epoch has changed. */
    void (*catch_up)(struct thread *self);
    /* The thread's bell has risen to heard_bell. The top node is still the one that was on then. */
    void (*hear_bell)(struct thread *self);
    /* The tree has its first path, or twice as many as last time. A hook may be running. */
    void (*grow_tree)(struct thread *self);
    void (*reset_node)(struct thread *self, struct node *node);
    void (*reset_region)(struct thread *self, const struct region *region);
    /* A node with SLOW_ASLEEP or SLOW_RESTING is about to gain a call. */
    void (*wake_node)(struct thread *self, struct node *node);
    /* A node with SLOW_WATCHED has stopped. */
    void (*after_watched_stop)(struct thread *self, uint64_t ticks);
    /* Functions that were cut off the stack, and are still running, are to go back on it. */
    void (*resume_functions)(struct thread *self);
    /* The calling thread's running functions are to end now. */
    void (*leave_functions)(void);
};

/* A module may have a second part, which joins late (session/module.h). */
enum { MAX_LISTENERS = 2 * MAX_MODULES + 1 };

/* The list ends with null. The library's list of modules defines it. */
extern HIDDEN const struct listener *stint_listeners[MAX_LISTENERS + 1];

/* Calls one member of each entry of such a list that has it, in order. */
#define TELL_EACH(list, event, arguments) \
    do { \
        for (size_t each = 0; ACQUIRE((list)[each]); each++) \
            if ((list)[each]->event) \
                (list)[each]->event arguments; \
    } while (0)

#define TELL_LISTENERS(event, ...) TELL_EACH(stint_listeners, event, (__VA_ARGS__))
