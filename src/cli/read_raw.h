/* The profile of a process that is running or was cut short, from its arena. */
#ifndef STINT_CLI_READ_RAW_H
#define STINT_CLI_READ_RAW_H

#include "cli/raw_file.h"
#include "cli/whereabouts.h"
#include "profile/profile.h"

/* Adds where its threads are, too. Returns why it cannot be read, or null. */
const char *read_raw(struct raw_file *file, struct profile *profile,
                     struct whereabouts *whereabouts);

#endif
