/* These functions serve the views of `gptl report` that are listings (report/listing.h). */
#pragma once

#include "cli/exports/formats.h"
#include "report/listing.h"

/* Steps through all the listings of this build, from null to null. */
const struct listing *listing_after(const struct listing *listing);

/* A path has become a text here. */
struct listed_cell {
    struct value value;
    char *text;
};

/* This holds the rows of a listing that pass the filters. */
struct listed {
    struct listing_sink sink;

    /* The caller sets these, and zeroes the rest. */
    const struct listing *listing;
    const struct profile *profile;
    enum audience audience;
    bool has_short_names;
    const char *match;
    double threshold;
    size_t most_rows;

    struct listed_cell *cells;
    size_t column_count, row_count;
    size_t left_out; /* The rows that were too small or too many. */
    char *notes;
};

void collect_rows(struct listed *listed);
void listed_free(struct listed *listed);

static inline const struct listed_cell *listed_cell(const struct listed *listed, size_t row,
                                                    size_t column)
{
    return &listed->cells[row * listed->column_count + column];
}

/* Writes text for people, and CSV for programs. */
void write_listing(const struct report *report, const struct listing *listing,
                   enum audience audience, bool has_threshold);
