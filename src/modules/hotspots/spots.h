/* A spot is a function's sampled time on one call path. These functions list a profile's spots. */
#pragma once

#include "modules/hotspots/samples.h"

struct spot {
    uint32_t path; /* It is NO_PARENT for the samples of no region. */
    const struct sampled_function *function;
    /* These are the line, the caller and the holder of inlined code that have the most of its time.
     * Each may be empty. The caller is the nearest that has a name, outside the C library. */
    const char *source, *caller, *inlined_in;
    uint64_t ns;
    uint64_t computing_ns; /* The part that is not in MPI, in the kernel, or spent waiting. */
};

struct spots {
    struct spot *all; /* The costliest come first. The caller frees this. */
    size_t count;
    stint_wide ns;     /* The time of them all. */
    stint_wide cut_ns; /* The part whose stacks lack callers. */
};

/* Both return false when memory has run out. The first takes the sections of one path. */
bool stint_spots_of_path(const struct section_list *sections, struct spots *spots);
bool stint_spots_of(const struct profile *profile, struct spots *spots);

/* Returns the samples of a path. The position after the last path has those of no region. */
const struct samples *stint_samples_at(const struct profile *profile, uint32_t position);
/* Returns a number that is the same for one function on every path, inlined or not. It is not 0. */
uint64_t stint_function_key(const struct sampled_function *function);

/* Only the command has these two (flames.c). The first makes a profile whose tree has the sampled
 * stacks under each path, with the samples' times. It shares all else with the given one. */
struct profile profile_of_samples(const struct profile *profile);
void profile_of_samples_free(struct profile *made);
