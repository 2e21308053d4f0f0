/* Reads the records of MPI's sites, in this process or in a copy of another's arena. */
#pragma once

#include <stdio.h>

#include "modules/mpi/traffic.h"
#include "profile/reader.h"

extern const struct reader stint_mpi_reader;

/* This is the reader's put_stay (stuck.c). */
uint64_t stint_put_mpi_stay(FILE *out, const struct raw_copy *copy, uint32_t thread);
