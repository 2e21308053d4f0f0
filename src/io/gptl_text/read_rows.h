/* These functions parse the rows of GPTL's text reports. A name may have blanks in it, so fields
 * are counted from the right. */
#pragma once

#include "format/layout.h"
#include "io/input.h"
#include "profile/profile.h"

enum { MOST_FIELDS = 512 };

/* Parentheses separate fields, as blanks do. */
struct fields_row {
    const char *name_end;
    const char *fields[MOST_FIELDS];
    size_t count;
};

/* Takes up to so many fields off the end of the line. */
void split_row(const struct input *input, const char *line, size_t count, struct fields_row *row);
/* Splits a row of the climate models' reports, whose headings may run together. The first field is
 * the 'y' or '-' after the name and any closing quote. It fails if there are fewer than `least`
 * fields. */
void split_climate_row(const struct input *input, const char *line, size_t least,
                       struct fields_row *row);
/* Takes the quotes off a name that begins at `start`, and returns its new start. */
const char *unquote(const char *start, struct fields_row *row);
/* Returns the position of a heading, or -1. */
int find_heading(const struct fields_row *headings, const char *word);
/* These read a field, in which "-" means 0. Seconds come back as nanoseconds. */
uint64_t row_count(const struct input *input, const struct fields_row *row, int field);
uint64_t row_ns(const struct input *input, const struct fields_row *row, int field);
/* Reads a time, the rank that had it, and perhaps the thread. */
struct place row_place(const struct input *input, const struct fields_row *row, int field,
                       bool has_thread);

/* Stint's own reports have escapes in their names, which row_name undoes. */
bool is_written_by_stint(const struct input *input);
const struct name *row_name(const struct input *input, const char *start, const char *end,
                            bool has_escapes);

/* A row reader fills in a row's figures and returns its name. */
typedef const struct name *row_reader(const struct input *input, const char *line,
                                      const void *layout, struct merged_stats *stats);

/* Reads the rows from `first` to the next blank line. A summary has no tree, so each region becomes
 * a path at the top level. */
void read_flat_profile(const struct input *input, const char *first, row_reader *read_row,
                       const void *layout, struct profile *profile);
/* Sets the sums over ranks from a mean and a deviation, which is all that a summary has. The number
 * of ranks must be set already. */
void set_rank_times(struct merged_stats *stats, stint_wide mean_ns, stint_wide deviation_ns);
