/* What each file in a folder says of the run that wrote it. Dates on disk are never used, since
 * copying changes them. */
#ifndef STINT_IO_RUNS_PIECES_H
#define STINT_IO_RUNS_PIECES_H

#include "format/file_names.h"
#include "format/stamp.h"
#include "io/raw/file.h"
#include "io/runs/folder.h"

/* The time of writing of a file that a running process keeps up to date. */
#define STILL_RUNNING UINT64_MAX

struct piece {
    const char *path;
    enum file_kind kind;
    uint32_t number; /* The rank that it is read as. A program may number its text as it likes. */
    struct stamp stamp;
    bool has_date_only; /* A profile without a stamp, for which one was made from its date. */
};

struct pieces {
    struct piece *all; /* From malloc. */
    size_t count;
    const char
        *unstamped_text; /* One of the text reports that say nothing of their run, or null. */
};

/* Of those files that hold timings. The paths must outlast the result. */
struct pieces pieces_of(const struct paths *files);

struct stamp stamp_of_raw(const struct raw_file *file);
/* A profile's date as a calendar time, or 0. */
uint64_t date_to_ns(const char *date);

#endif
