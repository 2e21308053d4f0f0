/* A spread is the time of each thread in one region, or in one parallel region. The thread table is
 * a list of them for one rank: the one whose threads are least even. A profile keeps no other
 * rank's, so that its size does not follow the number of ranks. */
#pragma once

#include "modules/openmp/records.h"
#include "profile/profile.h"
#include "profile/snapshot.h"
#include "report/listing.h"

/* A list owns its texts and arrays. No text is null. */
struct spread {
    /* The name is that of the path's region. A region has no function and no source. On a
     * snapshot's path, these are instead the two texts of the address of a parallel region's body,
     * and the two of its caller's. */
    char *path, *name, *function, *source;
    uint64_t figures[SITE_FIGURES]; /* A region has none. */
    uint64_t *ns;                   /* In a parallel region, this is useful time. */
    uint32_t threads;
};

struct spreads {
    struct spread *all;
    uint32_t count;
    /* Only a table has the rest. The rank is chosen by the first, and then by the second. */
    uint64_t lost_ns;   /* The wall time that the rank lost because its threads waited. */
    uint64_t uneven_ns; /* The most by which a thread exceeds the mean of any spread. */
    uint32_t rank;
};

/* This describes a spread. The slowest thread is the first that has the most. */
struct extent {
    uint64_t least, mean, most;
    uint32_t slowest;
};

struct extent stint_extent_of(const struct spread *spread);

static inline bool stint_is_parallel_region(const struct spread *spread)
{
    return spread->figures[SITE_CALLS] != 0;
}

/* Appends a copy, whose times are zero if `ns` is null. Returns it, or null when memory has run
 * out. */
struct spread *stint_spreads_add(struct spreads *list, const struct spread *spread);

/* These make the sections SITE_SPREADS and THREAD_TABLE (sums.h). */
void *stint_spreads_join(const void *ours, const void *theirs);
void *stint_spreads_choose(const void *ours, const void *theirs);
void stint_spreads_walk(struct cursor *cursor, void **data);
void stint_spreads_release(void *data);
void stint_thread_table_write(struct json_object object, const void *data);
bool stint_thread_table_read(struct fields object, void **data);
bool stint_thread_table_make(const struct section_holder *holder, const void *own, void **data);

extern const struct listing stint_openmp_listings[];
