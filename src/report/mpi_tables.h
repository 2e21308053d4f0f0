/* What the summary adds when MPI calls were wrapped. */
#ifndef STINT_REPORT_MPI_TABLES_H
#define STINT_REPORT_MPI_TABLES_H

#include "report/writers.h"

void stint_put_mpi_tables(FILE *out, const struct profile *profile);

#endif
