/* What became of a job's processes, and where their threads are, with the like grouped. */
#ifndef STINT_IO_RAW_POSITIONS_H
#define STINT_IO_RAW_POSITIONS_H

#include "io/raw/file.h"
#include "profile/profile.h"

struct stay {
    char *path; /* From malloc; null for no region. */
    uint32_t rank, thread;
    uint64_t ns; /* In the innermost region's present call, or UNTIMED. */
    bool is_upper_bound;
};

/* A zeroed one is empty. */
struct whereabouts {
    struct outcome *outcomes;
    struct stay *stays;
    size_t outcome_count, stay_count;
};

void whereabouts_add_process(struct whereabouts *whereabouts, const struct raw_file *file,
                             bool is_incomplete);
void whereabouts_add_stay(struct whereabouts *whereabouts, uint32_t rank, struct stay stay);
void whereabouts_free(struct whereabouts *whereabouts);

struct group {
    char *who, *how_long; /* From malloc. The second is empty if it is not known. */
    const char *path;
    size_t size;
    bool is_main;
};

/* Main threads first, and the smallest groups first, since they are what holds up a job. */
struct group *whereabouts_groups(struct whereabouts *whereabouts, size_t *count);
void groups_free(struct group *groups, size_t count);

/* Says all of it in remarks. */
void whereabouts_annotate(struct whereabouts *whereabouts, struct profile *profile);

#endif
