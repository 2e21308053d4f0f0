/* The sizes of an MPI call's messages, which are a section of its region. */
#pragma once

#include "modules/mpi/traffic.h"
#include "profile/profile.h"
#include "profile/reader.h"

extern const struct reader stint_mpi_reader;
extern const struct section stint_mpi_sections[];
#define SIZES_SECTION (&stint_mpi_sections[0])

/* Returns the sizes of a region's messages, or null if it has none. */
static inline const struct histogram *stint_sizes_of(const struct row *region)
{
    return stint_section_data(region->sections, SIZES_SECTION);
}

/* These step through the sites of a path, and end with null. */
static inline const struct traffic *stint_first_site(const struct tree_reading *reading,
                                                     uint32_t path)
{
    return stint_read_record(reading, path, SLOT_OF_mpi);
}

static inline const struct traffic *stint_next_site(const struct source *source,
                                                    const struct traffic *traffic)
{
    return stint_resolve(source->arena, traffic->site.next_of_path);
}

static inline uint64_t stint_bytes_of(const struct traffic *traffic, int direction)
{
    return LOAD(traffic->by_owner[direction].bytes) + LOAD(traffic->by_others[direction].bytes);
}

static inline uint64_t stint_smallest_of_class(int size_class)
{
    return size_class ? UINT64_C(1) << (size_class - 1) : 0;
}
