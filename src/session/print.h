/* Writes the reports to files. All functions return 0, or -1 after an error. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "io/writers.h"

/* A document is a report that is ready to be written, any number of times. `write` returns false
 * when memory has run out. */
struct document {
    bool (*write)(FILE *out, const void *content);
    const void *content;
    bool appends; /* It is added to what the file holds, and so is written in place. */
};

/* A target is a path that the program gave, or a name of the library's own, which goes in the
 * output folder. */
struct target {
    const char *path;
    bool is_in_output_folder;
};

int stint_print(struct target target, struct document document);
/* Writes a reserved file that is too large to go to standard error after a failure. */
int stint_print_large(struct target target, struct document document);
int stint_print_report(struct target target, const struct process_report *report);
/* Tells the user, once in a job, if the program's full tree is about to differ from GPTL's. */
void stint_note_full_tree(const struct process_report *report);
/* These two capture the present run first. */
int stint_print_process(struct target target);
int stint_print_own_profile(struct target target);
int stint_print_summary(struct target target, const struct profile *profile);
int stint_print_profile(struct target target, const struct profile *profile);
/* Writes the profile of one rank of a run that goes on. The folder ends in a slash. It calls no
 * MPI. */
int stint_print_snapshot(const char *folder, const struct profile *profile, uint64_t taken_ns);
/* Writes the profile of a run that has ended. With GPTL_BRIEF, its findings go to standard error
 * too. */
int stint_print_final_profile(struct target target, const struct profile *profile);

/* The rest writes the climate dialect's reports, for libgptl_e3sm. */

EXPORT int stint_print_climate_process(struct target target, struct climate_style style);
/* Writes the statistics of this process alone, and its timing.json. */
EXPORT int stint_summarise_climate_alone(struct target target, struct climate_style style);

int stint_print_climate_statistics(struct target target, const struct profile *profile,
                                   struct climate_style style);

/* Raises an error on the dialect's behalf. */
EXPORT int stint_climate_error(const char *text);
