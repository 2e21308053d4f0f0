/* A profile's waiting is the part of its time in MPI that ranks spent waiting for later ranks. The
 * rest is transfer. Blame is that waiting again, charged to the work that made those ranks late.
 *
 * All times here are sums over the ranks. An error is one standard error, and is 0 unless the run
 * had more intervals than the ranks could keep. */
#pragma once

#include "profile/profile.h"

enum { CULPRITS_OF_ROW = 4, CULPRITS_OF_RUN = 16, HOST_BYTES = 65 };

/* A culprit is a rank with its blame. Lists of them have the most blamed first, and end at the
 * first that has none. */
struct culprit {
    stint_wide ns;
    uint32_t rank;
};

struct waiting {
    stint_wide wait_ns, wait_error_ns; /* These include a row's children. */
    stint_wide blame_ns, blame_variance_us2;
};

void stint_waiting_add(struct waiting *sum, const struct waiting *more);

struct row_waiting {
    struct waiting figures;
    struct culprit culprits[CULPRITS_OF_ROW];
};

/* A rank is late if it was the slowest, or nearly so, during most of the blame. */
struct late_ranks {
    uint32_t count, first, last;
    uint32_t on_host, all_on_host; /* These count the ranks on the host of the first culprit. */
};

struct run_waiting {
    struct waiting figures; /* The waiting that exceeds the blame is unattributed. */
    struct culprit culprits[CULPRITS_OF_RUN];
    char hosts[CULPRITS_OF_RUN][HOST_BYTES];
    struct late_ranks late;
};

/* A sampled function's blame is what the slowest ranks spent in it, less what all ranks did. So it
 * means something only once all ranks are merged. */
struct function_blame {
    char *name;
    stint_wide above_ns, below_ns, variance_us2;
};

struct blamed_functions {
    size_t count;
    struct function_blame all[]; /* These are sorted by name, and own their names. */
};

/* Returns an empty list with so much room, or null. */
struct blamed_functions *stint_blamed_functions_new(size_t room);

extern const struct section stint_waiting_sections[];
#define ROW_WAITING_SECTION (&stint_waiting_sections[0])
#define RUN_WAITING_SECTION (&stint_waiting_sections[1])
#define BLAMED_FUNCTIONS_SECTION (&stint_waiting_sections[2])

/* Returns null if the time in MPI was not split, as in a run that was cut short. */
static inline const struct run_waiting *stint_run_waiting(const struct profile *profile)
{
    return stint_section_data(profile->sections, RUN_WAITING_SECTION);
}

/* Returns null for a path or a region that has neither waiting nor blame. */
static inline const struct row_waiting *stint_row_waiting(const struct row *row)
{
    return stint_section_data(row->sections, ROW_WAITING_SECTION);
}

static inline stint_wide stint_row_wait_ns(const struct row *row)
{
    return stint_row_waiting(row) ? stint_row_waiting(row)->figures.wait_ns : 0;
}

static inline stint_wide stint_row_blame_ns(const struct row *row)
{
    return stint_row_waiting(row) ? stint_row_waiting(row)->figures.blame_ns : 0;
}

static inline stint_wide stint_excess(stint_wide more, stint_wide less)
{
    return more > less ? more - less : 0;
}

static inline stint_wide stint_unattributed_ns(const struct run_waiting *run)
{
    return stint_excess(run->figures.wait_ns, run->figures.blame_ns);
}

static inline stint_wide stint_function_blame_ns(const struct function_blame *function)
{
    return stint_excess(function->above_ns, function->below_ns);
}

static inline uint64_t stint_error_of_variance(stint_wide variance_us2)
{
    return stint_square_root(variance_us2 * 1000000);
}

/* Fills in a row's most blamed functions, and returns how many there are. */
size_t stint_most_blamed_functions(const struct blamed_functions *functions,
                                   const struct function_blame **best, size_t most);

struct diagnosis;
/* Adds the findings of the kind `imbalance`. */
void stint_find_waiting(struct diagnosis *diagnosis);
