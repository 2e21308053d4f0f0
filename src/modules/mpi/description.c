/* What the mpi module adds to the settings, the kinds, the columns and the sections. */
#include "base/description.h"

const struct description stint_mpi_description = {
    .name = "mpi",
};
