/* The conditions of a run are its size, its program, its machine and its facts. They outlast the
 * profile, so that a long history need not keep its profiles. */
#pragma once

#include "io/runs/load.h"

enum condition {
    CONDITION_RANKS,
    CONDITION_THREADS,
    CONDITION_STEPS,
    CONDITION_PROGRAM,
    CONDITION_ARGUMENTS,
    CONDITION_PROCESSOR,
    CONDITION_MPI_LIBRARY,
    CONDITION_BINDING,
    CONDITION_OPENMP,
    CONDITION_KINDS
};

/* All texts are from malloc, and null where the profile does not tell. */
struct conditions {
    char *values[CONDITION_KINDS];
    char *facts; /* An example is "commit=abc, case=small". */
    char *date;
    bool has_one_tree; /* Its count of threads may then include workers that timed nothing. */
};

struct conditions conditions_of(const struct profile *profile);
void conditions_free(struct conditions *conditions);

/* These return a text from malloc, or null if there is nothing to say. */

/* Describes one difference, as in "the processor (A, then B)". */
char *difference_in(enum condition kind, const struct conditions *before,
                    const struct conditions *after);
/* Describes all differences, with commas between. */
char *differences(const struct conditions *before, const struct conditions *after);
/* Says why a run is incomplete, in words that follow its name, such as "was cut short". */
char *why_incomplete(const struct loaded_run *run);
