/* What the mpi module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"
#include "format/kinds.h"
#include "modules/mpi/sizes.h"
#include "report/findings.h"

static const struct kind kinds[] = {
    {.word = "mpi", .name_prefix = "MPI_", .hue = 205, .has_wall_time = true, .is_mpi = true},
    {0},
};

extern const struct block stint_mpi_blocks[];

const struct description stint_mpi_description = {
    .name = "mpi",
    .sections = stint_mpi_sections,
    .blocks = stint_mpi_blocks,
    .kinds = kinds,
};
