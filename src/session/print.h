/* Writes the reports to files. All functions return 0, or -1 after an error. */
#ifndef STINT_SESSION_PRINT_H
#define STINT_SESSION_PRINT_H

#include <stdbool.h>
#include <stdio.h>

#include "io/writers.h"

/* Putting a report where it was asked for. */

/* A report ready to be written, any number of times. `write` is false when memory has run out. */
struct document {
    bool (*write)(FILE *out, const void *content);
    const void *content;
    bool appends; /* To what the file holds, and so in place. */
};

/* Writing the reports to files. All return 0, or -1 after an error. */

/* A path that the program gave, or a name of the library's own, which goes in the output folder. */
struct target {
    const char *path;
    bool is_in_output_folder;
};

int stint_print(struct target target, struct document document);
/* For a reserved file that is too large to go to standard error after a failure. */
int stint_print_large(struct target target, struct document document);
int stint_print_report(struct target target, const struct process_report *report);
/* These two capture the present run first. */
int stint_print_process(struct target target);
int stint_print_own_profile(struct target target);
int stint_print_summary(struct target target, const struct profile *profile);
int stint_print_profile(struct target target, const struct profile *profile);
/* The profile of one rank of a run that goes on. The folder ends in a slash. It calls no MPI. */
int stint_print_snapshot(const char *folder, const struct profile *profile);
/* Writes the profile of a run that has ended. With GPTL_BRIEF, its findings go to standard error
 * too. */
int stint_print_final_profile(struct target target, const struct profile *profile);

/* The climate dialect's reports, for libgptl_e3sm. They return 0, or -1 after an error. */

EXPORT int stint_print_climate_process(struct target target, struct climate_style style);
/* The statistics of this process alone, and its timing.json. */
EXPORT int stint_summarise_climate_alone(struct target target, struct climate_style style);

int stint_print_climate_statistics(struct target target, const struct profile *profile,
                                   struct climate_style style);

/* The dialect's own errors. */
EXPORT int stint_climate_error(const char *text);

#endif
