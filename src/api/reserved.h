/* Files that the library writes unasked, and which must not replace the program's own reports.
 * Where the program has written timing.X, the library writes timing.AUTHOR.X. Under `gptl run`, a
 * child of the program, or a later program of the same script, writes timing.pid-PID.X. */
#ifndef STINT_API_RESERVED_H
#define STINT_API_RESERVED_H

#include <limits.h>
#include <sys/stat.h>

#include "api/print.h"

struct reserved_file {
    const char *author;
    char suffix[64];
    char path[PATH_MAX]; /* Fixed at the start, so that a change of folder does not move it. */
    size_t name_at;
    struct stat before; /* Zero if there was no such file. */
};

/* Notes the state of timing.SUFFIX in the output folder, at the start of the job. */
void stint_reserve(struct reserved_file *file, const char *author, const char *suffix);
/* Where to write it, at the end. */
struct target stint_reserved_target(struct reserved_file *file);

bool stint_is_written_since_launch(struct reserved_file *file);

/* Whether the program holds a second, statically linked copy of the library. Its files and this
 * copy's are then always kept apart. */
bool stint_has_static_twin(void);

#endif
