/* Opens a report's path so that no reader meets half a file, and nothing else is replaced. */
#pragma once

#include <stdbool.h>

struct destination {
    int file;
    char *final_path, *temporary_path; /* Both are null if the file is written in place. */
};

/* Both return 0 or an errno value. Closing with an error leaves the path as it was. */
int stint_destination_open(const char *path, bool appends, struct destination *destination);
int stint_destination_close(struct destination *destination, int error);
