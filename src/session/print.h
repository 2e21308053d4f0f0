/* Writing the reports to files. All return 0, or -1 after an error. */
#ifndef STINT_SESSION_PRINT_H
#define STINT_SESSION_PRINT_H

#include "io/writers.h"
#include "session/output.h"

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

#endif
