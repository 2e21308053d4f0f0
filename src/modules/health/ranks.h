/* A rank's health is what it got from its host: processors, memory and files. This header has the
 * figures, and the section in which a profile keeps them for a bounded number of ranks. */
#pragma once

#include "modules/slots.h"
#include "profile/profile.h"
#include "profile/reader.h"

/* doc/health.md says how each is measured. Times are in nanoseconds. */
enum health_figure {
    /* These are kept by step too. */
    HEALTH_WALL,
    HEALTH_CPU,
    HEALTH_RUNQUEUE, /* The sum of the threads' waits for a processor. */
    HEALTH_STARVED,  /* The wall time that those waits cost. */
    HEALTH_FILES,    /* The wall time that files cost, blocked or in the kernel. */
    HEALTH_PAGING,
    HEALTH_READ,
    HEALTH_WRITTEN,
    HEALTH_MAJOR_FAULTS,
    HEALTH_PEAK,
    STEP_FIGURES,

    /* These too are summed over the ranks. */
    HEALTH_MPI = STEP_FIGURES,
    HEALTH_WAIT,
    HEALTH_FILES_IN_KERNEL,
    HEALTH_IO_CALLS,
    HEALTH_MINOR_FAULTS,
    HEALTH_FAULTING, /* The kernel's time for the minor faults. */
    SUMMED_FIGURES,

    HEALTH_THREADS = SUMMED_FIGURES,
    HEALTH_BUSY_THREADS,
    HEALTH_CPUS,
    HEALTH_HOST_CPUS,
    HEALTH_PINNED_THREADS, /* The most busy threads that are bound to one and the same processor. */
    HEALTH_QUOTA,          /* The CPU time that the control group may use in a second. */
    HEALTH_THROTTLED,
    HEALTH_SWAPPED,
    HEALTH_MEMORY_USED, /* This is what counts against the nearest limit. */
    HEALTH_MEMORY_LIMIT,
    HEALTH_FIGURES
};

#define UNKNOWN_FIGURE UINT64_MAX

enum health_text {
    HEALTH_HOST,
    HEALTH_CPU_LIST,
    HEALTH_BINDING,    /* The variable that binds OpenMP's threads, with its value. */
    HEALTH_LIMITED_BY, /* One of the four words below. */
    /* Most of the time on files went to these three. */
    HEALTH_IO_REGION,
    HEALTH_IO_CALL,
    HEALTH_IO_FILE,
    HEALTH_TEXTS
};

#define LIMITED_BY_GROUP "cgroup"
#define LIMITED_BY_ADDRESSES "address_space"
#define LIMITED_BY_DATA "data"
#define LIMITED_BY_HOST "host"

enum { HEALTH_TEXT_BYTES = 80 };

struct rank_health {
    uint64_t rank;
    uint64_t of[HEALTH_FIGURES];
    char text[HEALTH_TEXTS][HEALTH_TEXT_BYTES];
};

/* Returns a figure, or 0 if it is not known. */
static inline uint64_t stint_figure_of(const struct rank_health *rank, enum health_figure figure)
{
    return rank->of[figure] == UNKNOWN_FIGURE ? 0 : rank->of[figure];
}

/* Bin 0 is step 1, which has the start-up. The others are as wide as the count of steps requires,
 * and begin with step 2. A bin holds sums, but for the peak. */
enum { HEALTH_BINS = 65 };
struct health_steps {
    uint64_t count;
    uint64_t bins[HEALTH_BINS][STEP_FIGURES];
};

struct step_span {
    uint64_t first, last;
};

uint32_t stint_health_bin_count(const struct health_steps *steps);
struct step_span stint_health_bin_span(const struct health_steps *steps, uint32_t bin);
void stint_health_bin_add(uint64_t into[STEP_FIGURES], const uint64_t from[STEP_FIGURES]);
/* Shares the figures evenly among some steps, and raises the count to the last of them. */
void stint_health_steps_spread(struct health_steps *steps, struct step_span span,
                               const uint64_t figures[STEP_FIGURES]);
void stint_health_steps_merge(struct health_steps *into, const struct health_steps *from);

/* A process keeps this in its arena, and the module's slot of the header has the reference. It
 * covers all the runs of a watch. */
struct health_record {
    struct rank_health rank;
    struct health_steps steps;
};

static inline stint_ref *stint_health_ref(const struct arena_header *header)
{
    return stint_header_slot(header, SLOT_OF_health);
}

/* A profile lists every rank below ALL_RANKS_BELOW. Of the others it lists the first few in each of
 * some orders, and the slowest rank of each of the slowest hosts. */
enum { ALL_RANKS_BELOW = 1024, KEPT_IN_EACH_ORDER = 8, KEPT_HOSTS = 16 };

enum rank_order {
    BY_WORK, /* The time outside MPI. */
    BY_STARVATION,
    BY_FILES,
    BY_PAGING,
    BY_PEAK,
    BY_NEARNESS_TO_LIMIT,
    BY_BYTES,
    BY_WAITING,
    RANK_ORDERS
};

enum { MOST_LISTED_RANKS = ALL_RANKS_BELOW + RANK_ORDERS * KEPT_IN_EACH_ORDER + KEPT_HOSTS };

/* This is one block from malloc. */
struct health {
    uint64_t rank_count; /* The sums and the steps are over so many ranks, listed or not. */
    uint64_t sums[SUMMED_FIGURES];
    struct health_steps steps;
    uint32_t listed_count;
    struct rank_health listed[]; /* In the order of their ranks. */
};

extern const struct section stint_health_sections[];
extern const struct reader stint_health_reader;
#define HEALTH_SECTION (&stint_health_sections[0])
#define HEALTH_RECORD_SECTION (&stint_health_sections[1])

/* Returns null if the profile has none. Otherwise at least one rank is listed. */
static inline const struct health *stint_health_of(const struct profile *profile)
{
    return stint_section_data(profile->sections, HEALTH_SECTION);
}

/* These return null when memory has run out. The first of two to be merged may be null. */
struct health *stint_health_new(uint32_t listed_count);
struct health *stint_health_of_record(const struct health_record *record);
struct health *stint_health_merged(const struct health *first, const struct health *second);

/* Gives the profile of a single rank its time of waiting for other ranks. */
void stint_health_set_waiting(struct profile *profile, uint64_t ns);

double stint_rank_score(const struct rank_health *rank, enum rank_order order);
const struct rank_health *stint_first_rank(const struct health *health, enum rank_order order);
