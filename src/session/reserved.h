/* Chooses the names of the files that the library writes unasked. They replace neither the
 * program's own reports, nor another run's work, nor those of an earlier program under the same
 * `gptl run`. */
#pragma once

#include <limits.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/compiler.h"
#include "format/file_names.h"
#include "format/stamp.h"
#include "session/print.h"

struct reserved_file {
    /* The name gets this if the program has written the usual name itself. */
    enum qualifier author;
    bool is_settled;
    struct file_name usual;   /* Its name, if nothing is in the way. */
    struct file_name profile; /* The name of the profile that it goes with. */
    /* The folder is fixed at the start, so that a later change of directory does not move it. */
    char path[PATH_MAX];
    size_t name_at;
    struct stat before; /* Zero if there was no such file. */
};

/* Notes the state of the file in the output folder, at the start of the job. */
void stint_reserve(struct reserved_file *file, enum qualifier author, enum file_kind kind, int rank,
                   bool is_spawned);
/* Returns where to write the file, which the caller must do at once. Every call gives the same
 * answer. */
struct target stint_reserved_target(struct reserved_file *file);
/* A path has been written. If it is that of a reserved file, other runs may now look at it. */
void stint_reserved_release(const char *path);

/* Tells whether a program under the same `gptl run`, or another rank of this job, has written the
 * file. */
bool stint_is_written_since_launch(struct reserved_file *file);

/* Tells whether the program holds a second, statically linked copy of the library. Its files and
 * this copy's are then always kept apart. */
bool stint_has_static_copy(void);

/* Several runs may share a folder. Before a file with one of the library's own names is replaced,
 * its stamp shows whether it is another run's work in progress. If so, another name is taken. */

/* These are the names that a file may have, in the order in which they are tried. */
enum naming { USUAL_NAME, NAME_WITH_PID, UNIQUE_NAME };

struct file_name stint_name_in(enum naming naming, const char *usual);

/* A claim is a hidden link beside a file. It holds other runs off from the look at the file's stamp
 * until the file is written. */
struct claim {
    char link[PATH_MAX]; /* Empty if none is held. */
};

/* Claims a path. Returns false, holding nothing, if the file is taken. */
bool stint_claim(struct claim *claim, const char *path, uint64_t since_ns);
void stint_claim_release(struct claim *claim);

/* Every copy of the library has this ELF note, by which one copy finds another even if it is
 * stripped. */

struct marker {
    uint32_t name_size, content_size, type;
    char name[8];
};

/* It is defined beside GPTLinitialize, which any program that links the library takes in. */
extern HIDDEN const struct marker stint_marker;
