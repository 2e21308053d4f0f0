/* What the summary adds when MPI calls were wrapped. */
#ifndef STINT_MODULES_MPI_TABLES_H
#define STINT_MODULES_MPI_TABLES_H

#include "io/writers.h"

void stint_put_mpi_tables(FILE *out, const struct profile *profile);

#endif
