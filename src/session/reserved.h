/* Files that the library writes unasked. They replace neither the program's own reports, nor
 * another run's work (claim.h), nor those of an earlier program under the same `gptl run`. */
#ifndef STINT_SESSION_RESERVED_H
#define STINT_SESSION_RESERVED_H

#include <limits.h>
#include <sys/stat.h>

#include "format/file_names.h"
#include "session/print.h"

struct reserved_file {
    enum qualifier author;    /* For where the program has written the usual name itself. */
    struct file_name usual;   /* Its name, if nothing is in the way. */
    struct file_name profile; /* That of the profile that it goes with. */
    char path[PATH_MAX];      /* Fixed at the start, so that a change of folder does not move it. */
    size_t name_at;
    struct stat before; /* Zero if there was no such file. */
    bool is_settled;
};

/* Notes the state of the file in the output folder, at the start of the job. */
void stint_reserve(struct reserved_file *file, enum qualifier author, enum file_kind kind, int rank,
                   bool is_spawned);
/* Where to write it, at once. Every call gives the same answer. */
struct target stint_reserved_target(struct reserved_file *file);
/* A path has been written. If it is that of a reserved file, other runs may now look at it. */
void stint_reserved_release(const char *path);

/* Whether a program under the same `gptl run`, or another rank of this job, has written it. */
bool stint_is_written_since_launch(struct reserved_file *file);

/* Whether the program holds a second, statically linked copy of the library. Its files and this
 * copy's are then always kept apart. */
bool stint_has_static_copy(void);

#endif
