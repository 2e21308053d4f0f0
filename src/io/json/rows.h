/* The figures of one row of a JSON profile. */
#ifndef STINT_IO_JSON_ROWS_H
#define STINT_IO_JSON_ROWS_H

#include "io/json/fields.h"
#include "profile/profile.h"

void read_stats(struct fields row, struct stats *stats);
/* False if it has none. */
bool read_sizes(struct fields row, struct histogram *sizes);
/* Sets one for each of the profile's metrics; false if it has none. */
bool read_tallies(struct fields row, const struct profile *profile, struct tally *tallies);
/* From malloc. */
char *read_name(struct fields row);

/* From malloc; null if the object is absent. */
struct series *read_series(struct fields steps);

#endif
