/* The sizes of an MPI call's messages, which are a section of its region. */
#pragma once

#include "profile/profile.h"

extern const struct section stint_mpi_sections[];
#define SIZES_SECTION (&stint_mpi_sections[0])

/* Returns the sizes of a region's messages, or null if it has none. */
static inline const struct histogram *stint_sizes_of(const struct row *region)
{
    return stint_section_data(region->sections, SIZES_SECTION);
}

static inline uint64_t stint_smallest_of_class(int size_class)
{
    return size_class ? UINT64_C(1) << (size_class - 1) : 0;
}
