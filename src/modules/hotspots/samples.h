/* The samples of one call path, or of no region, as snapshots and profiles hold them: a tree of the
 * sampled stacks. All texts in it are lasting ones (symbols/places.h), so equal texts have one
 * address, and none is null. */
#pragma once

#include "base/word_table.h"
#include "profile/profile.h"

/* These stand for time that has no function, and have no library. */
#define CUT_CALLERS_NAME "(stack cut)"
#define IN_KERNEL_NAME "(kernel)"
#define BLOCKED_NAME "(blocked)"
#define NOT_SAMPLED_NAME "(not sampled)"
#define OTHER_CODE_NAME "(other code)"

struct sampled_function {
    const char *name, *library;
    const char *home;       /* The source file that defines it, or empty. */
    const char *inlined_in; /* The function whose code holds it, or empty. */
    /* In a snapshot an entry is one instruction. Its library is then a file's path, and its name is
     * empty unless it is a pseudo-function. */
    uint64_t build, offset;
};

/* A frame is a function under one stack of callers. Only a frame with time has a source line. */
struct sampled_frame {
    uint32_t caller; /* An earlier frame, or NO_PARENT. */
    uint32_t function;
    const char *source;
    uint64_t ns; /* The time with this frame innermost, summed over threads and ranks. */
};

/* Past this many frames, the tree keeps fewer of each stack's outer callers. Every function keeps
 * its own time. */
enum { MAX_SAMPLED_FRAMES = 20000, ALL_CALLERS = 1024 };

/* In a profile both lists are sorted, so that equal samples have equal bytes. */
struct samples {
    struct sampled_function *functions;
    struct sampled_frame *frames;
    uint32_t function_count, frame_count;
    uint32_t callers_kept;
    bool is_unnamed;
};

/* This says how a run was sampled. */
struct sampling_facts {
    uint64_t ranks, ranks_with_timer;
    uint32_t rate; /* The highest of any rank. */
};

extern const struct section stint_hotspots_sections[];
#define SAMPLES_SECTION (&stint_hotspots_sections[0])
#define SAMPLING_SECTION (&stint_hotspots_sections[1])

void stint_samples_free(void *samples);
void *stint_samples_merge(const void *ours, const void *theirs);
/* Names a snapshot's samples, as a section's from_snapshot. */
bool stint_samples_name(const struct section_holder *holder, const void *own, void **data);

/* A draft gathers frames, and adds up those that are equal. It begins zeroed. Once memory has run
 * out, adding does nothing and finishing fails. */
struct samples_draft {
    struct samples samples;
    struct word_table functions, frames;
    bool has_failed;
};

/* A null text stands for an empty one, and the others must be lasting. The result is the frame's
 * number. */
uint32_t stint_draft_frame(struct samples_draft *draft, uint32_t caller,
                           struct sampled_function function, const char *source, uint64_t ns);
/* Returns a lasting copy of a text for the draft, or null. */
const char *stint_draft_text(struct samples_draft *draft, const char *text);
/* Returns the samples, within their limit, or null if memory has run out. It empties the draft. */
struct samples *stint_draft_finish(struct samples_draft *draft, uint32_t callers_kept);

static inline const struct sampled_function *stint_function_of(const struct samples *samples,
                                                               uint32_t frame)
{
    return &samples->functions[samples->frames[frame].function];
}

static inline bool stint_is_pseudo_function(const struct sampled_function *function)
{
    return !*function->library && *function->name == '(';
}

/* Tells whether a function is one of MPI's, in any binding. */
bool stint_is_mpi_function(const char *name);
