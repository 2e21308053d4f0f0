/* These functions parse the tables of GPTL's text reports, and of its ancestor's and its forks'.
 * Columns are found by their headings, so no reader needs to know which release wrote a file. */
#pragma once

#include "format/layout.h"
#include "io/input.h"
#include "profile/profile.h"

/* Each extreme is followed by the rank and the thread that had it. */
enum heading {
    HEADING_OTHER,
    HEADING_NAME,
    HEADING_ON,
    HEADING_RANKS,
    HEADING_THREADS,
    HEADING_CALLS,
    HEADING_RECURSIVE,
    HEADING_USER,
    HEADING_SYSTEM,
    HEADING_TOTAL,
    HEADING_MEAN,
    HEADING_DEVIATION,
    HEADING_LONGEST,
    HEADING_LONGEST_RANK,
    HEADING_LONGEST_THREAD,
    HEADING_SHORTEST,
    HEADING_SHORTEST_RANK,
    HEADING_SHORTEST_THREAD,
    HEADINGS
};

enum { MOST_FIELDS = 512 };

struct headings {
    bool has[HEADINGS];
    /* The columns after the name, up to the last one that is read. */
    enum heading order[MOST_FIELDS];
    size_t count;
    size_t most_fields; /* A heading may be several words, so a row may have fewer. */
    bool is_stints;     /* Stint's names have escapes, and some of its rows have no times. */
};

void read_headings(const struct input *input, const char *line, struct headings *headings);

struct text_row {
    const struct name *name;
    uint64_t value[HEADINGS]; /* Times are in nanoseconds. A column that is absent reads 0. */
    bool is_open;
    bool has_figures; /* Some releases print none for a region that is still on. */
};

/* Reads the row whose name begins at `start`, or ends the command. */
struct text_row read_text_row(const struct input *input, const struct headings *headings,
                              const char *start);

bool is_written_by_stint(const struct input *input);
/* Says in the profile, and on standard error, that a report ends early. */
void warn_of_early_end(const struct input *input, const char *warning, struct profile *profile);
