/* Reading the profile of a process that is running or was cut short, and saying where its threads
 * are. */
#ifndef STINT_IO_RAW_READ_H
#define STINT_IO_RAW_READ_H

#include <stddef.h>
#include <stdint.h>

#include "io/raw/file.h"
#include "profile/profile.h"

/* Sets of ranks or threads as text: "rank 3", "ranks 0-2,5". */

/* A zeroed one is empty. */
struct number_set {
    struct number_range {
        uint32_t first, last;
    } * ranges;
    size_t count;
};

/* In any order. */
void number_set_add(struct number_set *set, uint32_t first, uint32_t last);
/* Sorts and joins the ranges. Returns how many numbers they hold. */
uint64_t number_set_settle(struct number_set *set);
/* From malloc. It empties the set. */
char *number_set_text(struct number_set *set, const char *noun);

/* What became of a job's processes, and where their threads are, with the like grouped. */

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
void positions_add_stay(struct positions *positions, struct stay stay);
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

/* Adds a remark that consists of the text, the link and a list of the ranks. It empties the set. */
void remark_on_ranks(struct profile *profile, const char *text, const char *link,
                     struct number_set *ranks);
/* Says all of it in remarks. */
void positions_annotate(struct positions *positions, struct profile *profile);

/* The profile of a process that is running or was cut short, from its arena. */

/* Adds where its threads are, too. Returns why it cannot be read, or null. */
const char *read_raw(struct raw_file *file, struct profile *profile, struct positions *positions);

#endif
