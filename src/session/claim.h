/* Sharing a folder with other runs. Before a file with one of the library's own names is replaced,
 * its stamp shows whether it is another run's work in progress. If so, another name is taken. */
#ifndef STINT_SESSION_CLAIM_H
#define STINT_SESSION_CLAIM_H

#include <limits.h>

#include "format/file_names.h"
#include "format/stamp.h"

/* The names that a file may have, in the order in which they are tried. */
enum naming { USUAL_NAME, NAME_WITH_PID, UNIQUE_NAME };

struct file_name stint_name_in(enum naming naming, const char *usual);

/* Whether this process wrote the file since it began, or another rank of its job did. */
bool stint_is_of_own_run(const struct stamp *file);
/* Whether another run is still going on, or has written the file since that time. */
bool stint_is_taken(const char *path, uint64_t since_ns);

/* From looking at a file until it is written, a hidden link beside it holds other runs off. */
struct claim {
    char link[PATH_MAX]; /* Empty if none is held. */
};

/* Returns false if the file is taken, and then holds nothing. */
bool stint_claim(struct claim *claim, const char *path, uint64_t since_ns);
void stint_claim_release(struct claim *claim);

#endif
