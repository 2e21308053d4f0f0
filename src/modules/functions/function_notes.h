/* What the text reports add when functions had hooks. Those that return a result are false when
 * memory has run out. */
#ifndef STINT_MODULES_FUNCTIONS_FUNCTION_NOTES_H
#define STINT_MODULES_FUNCTIONS_FUNCTION_NOTES_H

#include "io/writers.h"

void stint_put_function_legend(FILE *out);
void stint_put_fold_warning(FILE *out, uint64_t folded_calls);
/* If the hooks took so much of the run that its shares mislead: a line that says so, after the
 * prefix, and one that says what to do. */
void stint_put_hook_warning(FILE *out, const struct profile *profile, const char *prefix);
void stint_put_process_hook_warning(FILE *out, const struct snapshot *snapshot);
bool stint_put_process_exclude_list(FILE *out, const struct snapshot *snapshot);
/* For the summary: the estimates' errors, and the list. */
bool stint_put_function_tables(FILE *out, const struct profile *profile);

#endif
