/* These functions turn stacks into records (records.h). They call no malloc, and the caller holds
 * LOCK_SAMPLES. */
#pragma once

#include "modules/hotspots/records.h"
#include "symbols/unwinder.h"

/* This is the path that was on when a sample was taken. */
struct sample_home {
    uint64_t run, resets;
    const struct name *name; /* It is null for no region. */
    uint32_t thread, path;
};

/* The frames run from the inside out. The last of a stack that is cut is CUT_CALLERS. */
struct located_stack {
    size_t count;
    struct code code[MAX_UNWOUND_FRAMES + 1];
};

/* Only the sampler's thread may call this. */
void stint_locate_stack(const struct stopped_thread *thread, struct located_stack *stack);
/* Forgets where files lie, since a library has been unloaded. */
void stint_forget_code(void);

/* Returns the number of the innermost of these calls, or 0 if there are none. */
uint32_t stint_record_callers(const struct code *code, size_t count);
void stint_record_time(const struct sample_home *home, uint32_t caller, struct code code,
                       uint64_t ns);
/* The thread is a tree's number, or NO_TREE. */
void stint_record_latest(uint32_t thread, const struct located_stack *stack);
/* Drops the tallies and the latest stacks, once their run has ended. */
void stint_records_clear(void);
