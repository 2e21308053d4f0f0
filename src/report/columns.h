/* The table of columns lists each figure that the command can show for a row. The terminal, CSV,
 * Hatchet, the page, diff and sorting all take their figures from it.
 *
 * A module adds a column with one entry in its description, which has both a key and a heading.
 * Every output then has it after its own columns and the metrics. */
#pragma once

#include "profile/profile.h"

/* Times are in nanoseconds, and a share runs from 0 to 1. */
enum unit { UNIT_COUNT, UNIT_NUMBER, UNIT_TIME, UNIT_BYTES, UNIT_SHARE, UNIT_RANK, UNIT_RANKS };

/* Programs are given the whole number, which is exact, unless the unit is a number or a share. */
struct value { // NOLINT(clang-analyzer-optin.performance.Padding): few exist at a time.
    double real;
    stint_wide whole;
    bool is_missing;
};

/* This is all that a column's value may depend on. */
struct value_source {
    const struct profile *profile;
    const struct row *row; /* It is a path, a region, or a pair of caller and callee. */
    const struct column *column;
    double whole_ns;
};

struct column {
    const char *key;     /* Programs and --sort know it by this. That of a time ends in "_s". */
    const char *heading; /* People know it by this. */
    enum unit unit;
    int which; /* It tells apart the columns that share a function. */
    struct value (*value)(const struct value_source *source);
    bool (*is_present)(const struct profile *profile); /* If this is null, it always is. */
    bool is_sparse;    /* The terminal leaves it out if no row has a value. */
    bool is_wall_time; /* The terminal leaves it blank in the rows that have no wall time. */
    bool is_self;      /* It is the part of a metric that is outside the row's children. */
    const struct metric *metric;
};

static inline struct value stint_exact_value(stint_wide whole, bool is_known)
{
    return (struct value){(double)whole, whole, !is_known};
}

/* A value that is negative or not a number has the whole number 0. */
static inline struct value stint_real_value(double real, bool is_known)
{
    return (struct value){real, real > 0 && real < 1e38 ? (stint_wide)real : 0, !is_known};
}

/* Only the command has the functions below; the library does not. */

/* People see times per rank, and programs get sums too. */
enum audience { FOR_PEOPLE, FOR_PROGRAMS };

/* A profile has the fixed columns first, then those of its metrics, then the modules'. */
struct columns {
    struct column *all; /* The caller frees this. */
    size_t first_metric, first_added, count;
    const struct profile *profile;
    double whole_ns;
};

struct columns columns_of(const struct profile *profile, enum audience audience);
struct value value_in(const struct columns *columns, const struct column *column,
                      const struct row *row);
/* These return null if there is no such column. A fixed one that has no key goes by its heading. */
const struct column *fixed_column(const char *name);
const struct column *added_column(const char *key);
