/* These functions read the profile of a process that is running or was cut short, and say where its
 * threads are. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"
#include "io/raw/file.h"
#include "profile/profile.h"

/* A set of ranks or threads can be written as "rank 3" or "ranks 0-2,5". A zeroed set is empty. */
struct number_set {
    struct number_range {
        uint32_t first, last;
    } * ranges;
    size_t count;
};

/* Ranges may be added in any order. */
void number_set_add(struct number_set *set, uint32_t first, uint32_t last);
/* Sorts and joins the ranges. Returns how many numbers they hold. */
uint64_t number_set_settle(struct number_set *set);
/* Returns the noun and the numbers as a text from malloc, and empties the set. */
char *number_set_text(struct number_set *set, const char *noun);

struct stay {
    char *path; /* From malloc; null for no region. */
    uint32_t rank, thread;
    uint64_t ns; /* In the innermost region's present call, or UNTIMED. */
    bool is_upper_bound;
    char *detail;    /* What a module says of it (profile/reader.h). It is from malloc, and may be
                        empty. */
    uint64_t ago_ns; /* How old the detail is, or UNTIMED. */
    char *stack;     /* Its real stack, from malloc, or null. */
};

/* The positions record what became of a job's processes, and where their threads are. A zeroed
 * record is empty. */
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
    struct texts details; /* Each begins with its ranks, unless it holds for the whole group. */
    const char *path;
    size_t size;
    bool is_main;
};

/* Groups the threads that are in the same place. Main threads come first, and among them the
 * smallest groups, since those hold up a job. */
struct group *positions_groups(struct positions *positions, size_t *count);
void groups_free(struct group *groups, size_t count);

/* Adds a remark that consists of the text, the link and a list of the ranks. It empties the set. */
void remark_on_ranks(struct profile *profile, const char *text, const char *link,
                     struct number_set *ranks);
/* Adds remarks on what became of the processes, and on where their threads were last seen. */
void positions_annotate(struct positions *positions, struct profile *profile);

/* Reads a process's profile, and adds the positions of its threads. Returns why it cannot be read,
 * or null. */
const char *read_raw(struct raw_file *file, struct profile *profile, struct positions *positions);
