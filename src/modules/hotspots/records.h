/* The samples as they lie in the arena, where they outlast a killed process. Only the sampler's
 * thread writes them. */
#pragma once

#include "modules/slots.h"

/* Time that has no code of the program's to show has one of these in place of a function. */
enum pseudo_function {
    IN_NO_FILE,  /* The code was made at run time, or unloaded before it could be located. */
    CUT_CALLERS, /* It stands for the outer callers of a stack that is cut. */
    IN_KERNEL,
    BLOCKED,
    NOT_SAMPLED,
    OTHER_CODE, /* There was no room to tell it apart. */
    PSEUDO_FUNCTIONS
};

struct code {
    /* This is the name of the file's offset 0 (symbols/address.h). If it is 0, the offset is a
     * pseudo-function. */
    stint_ref file;
    uint32_t offset;
};

/* The calls form a tree, in which each stack of callers is one path. They are numbered from 1. */
struct call {
    struct code code;
    uint32_t caller; /* It is an earlier call, or 0. */
};

#define NO_TREE UINT32_MAX

/* A tally is the time of one thread's path at one instruction, under one stack of callers. */
struct tally {
    uint64_t ns;
    uint64_t resets; /* It is void if its path has a later reset than this serial number. */
    struct code code;
    uint32_t caller;
    uint32_t thread; /* It is the tree's number, or NO_TREE. */
    uint32_t path;   /* It is the node's number, which is 0 for the root. */
};

enum { MAX_CALLS = 1 << 15, MAX_TALLIES = 1 << 16, LATEST_FRAMES = 48 };

/* This is where a thread was last seen, from the inside out. */
struct latest_stack {
    uint32_t changes; /* It is odd while the rest is being written. */
    uint32_t count;
    struct code code[LATEST_FRAMES];
};

/* This lies in the module's slot of the header. A record is complete before a count includes it. */
struct sample_log {
    struct ref_table calls, tallies;
    /* Entry 0 is for a thread without a tree that has ended the process. The trees' follow. */
    struct ref_table latest_stacks;
    uint32_t call_count, tally_count;
    uint32_t rate;       /* Samples a second. It is 0 unless the process has been sampled. */
    uint32_t uses_timer; /* perf_event_open was refused. */
    /* A program that marks nothing gets one region at its end, which takes all samples. */
    uint32_t whole_thread, whole_path;
};

static inline struct sample_log *stint_sample_log(const struct arena_header *header)
{
    _Static_assert(sizeof(struct sample_log) <= sizeof(struct header_slot), "it fits its slot");
    return stint_header_slot(header, SLOT_OF_hotspots);
}

static inline struct code stint_pseudo_code(enum pseudo_function function)
{
    return (struct code){0, function};
}

static inline bool stint_is_pseudo_code(struct code code, enum pseudo_function function)
{
    return !code.file && code.offset == function;
}

/* Returns the serial number of the latest reset of a name, which is null for no region. */
static inline uint64_t stint_latest_reset(const struct arena_header *header,
                                          const struct name *name)
{
    const uint64_t own = name ? LOAD(name->reset_at) : 0;
    const uint64_t all = LOAD(header->reset_at);
    return own > all ? own : all;
}
