/* These are the readers of stored profiles and reports. Each returns false if the input is not of
 * its kind, and ends the command if it is but cannot be read. */
#pragma once

#include "io/input.h"
#include "profile/profile.h"

bool read_json_profile(const struct input *input, struct profile *profile);
/* From now on rows are read without their sections, which can be most of a profile. */
void json_skip_sections_of_rows(void);
/* These read GPTL's timing.NNNNNN, whose text does not name its rank, and timing.summary. */
bool read_process_text(const struct input *input, uint32_t rank, struct profile *profile);
bool read_summary_text(const struct input *input, struct profile *profile);

bool read_climate_text(const struct input *input, struct profile *profile);
/* Returns the number of ranks in the banner over a model's global statistics, or 0. */
uint32_t climate_rank_count(const struct input *input);
