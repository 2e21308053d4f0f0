/* The reading of the samples' records, from this process or from a raw file. */
#pragma once

#include "modules/hotspots/records.h"
#include "profile/reader.h"
#include "symbols/places.h"

extern const struct reader stint_hotspots_reader;

/* Returns a pseudo-function's name, or null for IN_NO_FILE and for code in a file. */
const char *stint_pseudo_name(struct code code);
struct address stint_code_address(const struct source *source, struct code code);

/* These are one thread's times on one path. */
struct path_times {
    uint64_t self_ns; /* It is 0 for a path that is never open. */
    uint64_t sampled_ns, blocked_ns;
    uint64_t kernel_ns;
};

/* Moves the kernel's time from the paths that were on when it was noticed to those that lack
 * samples (kernel_time.c). */
void stint_place_kernel_time(struct path_times *paths, size_t count, uint64_t period_ns);

/* Tells whether an outermost frame only starts the program or the thread. `callee` may be null. */
bool stint_is_start_up(const struct code_place *place, const struct code_place *callee);
/* Tells whether the code is Stint's. */
bool stint_is_own_place(const struct code_place *place);

/* Returns the stack in which a thread was last seen, as a text from malloc, or null. */
char *stint_latest_stack_text(const struct source *source, uint32_t thread);
