/* What the core knows of the function hooks (src/modules/functions), which a program may not have
 * linked. */
#ifndef STINT_MODULES_FUNCTIONS_FUNCTIONS_H
#define STINT_MODULES_FUNCTIONS_FUNCTIONS_H

#include "core/thread.h"

struct function_hooks {
    /* Puts the calling thread's running functions back on its stack of regions. */
    void (*resume)(struct thread *self);
    /* Ends them all: the thread or the process is exiting. */
    void (*leave_all)(void);
    bool (*is_under_timed_main)(void);
};

/* Null until the first hook has run. */
extern HIDDEN const struct function_hooks *stint_function_hooks;

/* Hooks do nothing while this is not 0. A signal handler or malloc may be instrumented, and so
 * enter them while the thread holds a lock or is changing its tree. A hook puts its stack pointer
 * here. */
extern HIDDEN THREAD_LOCAL uintptr_t stint_guard;
#define GUARD_STEP ((uintptr_t)1 << 57)

static ALWAYS_INLINE void stint_set_guard(uintptr_t value)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    STORE(stint_guard, value);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline void stint_raise_guard(void)
{
    stint_set_guard(stint_guard + GUARD_STEP);
}

static inline void stint_lower_guard(void)
{
    stint_set_guard(stint_guard - GUARD_STEP);
}

static ALWAYS_INLINE bool stint_is_function(const struct node *node)
{
    return node->slow_reasons & SLOW_FUNCTION;
}

static inline void stint_resume_functions(struct thread *self)
{
    if (UNLIKELY(self->has_cut_functions) && ACQUIRE(stint_function_hooks))
        stint_function_hooks->resume(self);
    self->has_cut_functions = false;
}

#endif
