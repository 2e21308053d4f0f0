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
struct positions {
    struct outcome *outcomes;
    struct stay *stays;
    size_t outcome_count, stay_count;
};

void positions_add_process(struct positions *positions, const struct raw_file *file,
                           bool is_incomplete);
void positions_add_stay(struct positions *positions, uint32_t rank, struct stay stay);
void positions_free(struct positions *positions);

struct group {
    char *who, *how_long; /* From malloc. The second is empty if it is not known. */
    const char *path;
    size_t size;
    bool is_main;
};

/* Main threads first, and the smallest groups first, since they are what holds up a job. */
struct group *positions_groups(struct positions *positions, size_t *count);
void groups_free(struct group *groups, size_t count);

/* Says all of it in remarks. */
void positions_annotate(struct positions *positions, struct profile *profile);

#endif
