/* A line-up matches the rows of any number of runs, and reduces each row to the times that verdicts
 * rest on.
 *
 * A job takes as long as its slowest rank and thread, so that is whose time counts. Work is kept
 * apart from waiting, since a wait grows whenever the work that it waits for does. */
#pragma once

#include "base/word_table.h"
#include "profile/profile.h"

enum role {
    ROLE_WORK,
    ROLE_ROOT,    /* The implicit root, which is no part of any path's name. */
    ROLE_WAIT,    /* A call to MPI, or a region that is named like a wait. */
    ROLE_START_UP /* MPI_Init, whose time is the launcher's and varies widely. */
};

/* An entry is a call path, or a region if the line-up is flat. Entry 0 stands for the whole run. */
enum { WHOLE_RUN };
struct entry {
    char *name;
    size_t parent; /* An earlier entry. A region's is that of its first path. */
    enum role role;
    bool is_function;
};

/* A zeroed line-up is empty. It keeps nothing of the profiles, so they may be freed. */
struct lineup {
    bool is_flat;
    struct entry *entries;
    size_t count;
    struct word_table index;
};

/* A measure holds the times of one entry in one run. */
struct measure {
    const struct row *row; /* It is null where the run lacks the entry, and for the whole run. */
    const struct series *series;
    double series_share; /* A path's part of its region, whose series it has. */
    double total_ns;     /* The time of the slowest rank and thread. */
    double work_ns;      /* The most that any of them spent outside waits. */
    double own_ns;       /* The work less that of the children. */
    double least_ns;  /* The time of the fastest. In a wait, even the last to arrive spends it. */
    double hidden_ns; /* The callers' self time, where a function's untimed calls end up. */
};

struct measured_run {
    struct measure *all; /* The caller frees this. */
    size_t count;
};

/* Measures a run, and adds its new entries to the line-up. The measures point into the profile. */
struct measured_run lineup_measure(struct lineup *lineup, const struct profile *profile);
void lineup_free(struct lineup *lineup);

/* The result is all zero for an entry that the run lacks. */
const struct measure *measure_of(const struct measured_run *measures, size_t entry);
/* Returns the time by which an entry is judged: its work, unless it is a wait or the whole run. */
double judged_ns(const struct lineup *lineup, const struct measured_run *measures, size_t entry);
/* Returns the time that even the busiest rank spends in waits. */
double communication_ns(const struct measured_run *measures);

/* These return a text from malloc. The first two are for people, so C++ names are short: "name",
 * and "name < caller < ...". The third is "caller/name". */
char *short_name_of(const struct lineup *lineup, size_t entry);
char *name_with_callers(const struct lineup *lineup, size_t entry);
char *path_of(const struct lineup *lineup, size_t entry);

/* Tells whether the profile was read from a report that lacks whole call paths. */
bool lacks_paths(const struct profile *profile);
