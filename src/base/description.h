/* What a module adds to the tables that the library and the command share.
 *
 * Each module defines `stint_NAME_description` in its description.c. Its part in a run is a
 * separate struct (session/module.h), which only the library links. */
#pragma once

#include <stddef.h>

struct diagnosis;
struct profile;

/* Each table ends with a zeroed entry. A module leaves null what it does not have. */
struct description {
    const char *name;
    const struct setting *settings;
    const struct kind *kinds;
    const struct column *columns;
    const struct block *blocks;
    const struct listing *listings;
    /* Adds the module's findings (report/diagnosis.h). */
    void (*diagnose)(struct diagnosis *diagnosis);
    /* Returns how long the run took, as a mean over the ranks, or 0 if the module cannot tell. */
    double (*run_ns)(const struct profile *profile);
    const struct section *sections;
    /* The sizes of the module's records in the arena. The arena's version follows from them. */
    const size_t *record_sizes;
    /* The reader is not a table. It reads and checks the module's records. */
    const struct reader *reader;
};

/* This lists the descriptions in the order of modules/list.h, and ends with null. */
extern const struct description *const stint_descriptions[];
