/* The profile of a process that is running or was cut short, from its arena. */
#ifndef STINT_IO_RAW_READ_H
#define STINT_IO_RAW_READ_H

#include "io/raw/file.h"
#include "io/raw/positions.h"
#include "profile/profile.h"

/* Adds where its threads are, too. Returns why it cannot be read, or null. */
const char *read_raw(struct raw_file *file, struct profile *profile, struct positions *positions);

#endif
