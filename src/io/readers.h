/* These are the readers of stored profiles and reports. Each returns false if the input is not of
 * its kind, and ends the command if it is but cannot be read. */
#pragma once

#include "io/input.h"
#include "profile/profile.h"

bool read_json_profile(const struct input *input, struct profile *profile);
/* From now on rows are read without their sections, which can be most of a profile. */
void json_skip_sections_of_rows(void);
/* These read GPTL's timing.NNNNNN, whose text does not name its rank, and a summary of all ranks.
 */
bool read_process_text(const struct input *input, uint32_t rank, struct profile *profile);
bool read_summary_text(const struct input *input, struct profile *profile);
/* Reads a climate model's file that has a banner over each rank's report. */
bool read_climate_text(const struct input *input, struct profile *profile);

/* These return the first line of the next table of their kind, or null. */
const char *find_thread_table(const struct input *input, const char *from);
const char *find_summary(const struct input *input, const char *from);
/* Returns whether the input has any of the lines that come before a report's tables. */
bool has_report_top(const struct input *input);
/* Returns the number of ranks in the banner over a model's global statistics, or 0. */
uint32_t climate_rank_count(const struct input *input);
