/* A profile made from a summary, which has no tree: each region is a path at the top level. */
#ifndef STINT_IO_GPTL_TEXT_FLAT_PROFILE_H
#define STINT_IO_GPTL_TEXT_FLAT_PROFILE_H

#include "io/gptl_text/read_rows.h"

/* Gives a row's figures and returns its name. */
typedef const struct name *row_reader(const struct input *input, const char *line,
                                      const void *layout, struct stats *stats);

/* Reads the rows from `first` to the next blank line. */
void read_flat_profile(const struct input *input, const char *first, row_reader *read_row,
                       const void *layout, struct profile *profile);
/* For figures that have their ranks, and no more than these two of their times. */
void set_rank_times(struct stats *stats, stint_wide mean_ns, stint_wide deviation_ns);

#endif
