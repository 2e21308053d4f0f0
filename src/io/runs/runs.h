/* These functions sort the files of a folder into runs, and find the fullest profile of each. Each
 * file is a piece, which says which run wrote it. Dates on disk are never used, since copying
 * changes them. */
#pragma once

#include "base/failure.h"
#include "base/word_table.h"
#include "format/file_names.h"
#include "format/stamp.h"
#include "io/raw/file.h"

/* This is the time of writing of a file that a running process keeps up to date. */
#define STILL_RUNNING UINT64_MAX

struct piece {
    const char *path;
    enum file_kind kind;
    uint32_t number; /* The rank that it is read as. A program may number its text as it likes. */
    struct stamp stamp;
    bool has_date_only; /* A profile without a stamp, for which one was made from its date. */
};

struct stamp stamp_of_raw(const struct raw_file *file);
/* Converts a profile's date to a calendar time, or to 0 if it is malformed. */
uint64_t date_to_ns(const char *date);

struct found_run {
    const struct piece **pieces; /* Sorted by the time at which their writers began. */
    size_t count;
    uint64_t began_ns, ended_ns; /* The end is its last sign of life. */
    bool is_unmarked;
    bool is_minor;             /* It only started another run here, or another run started it. */
    struct word_table holders; /* By rank: 1 + the position of a piece that the rank wrote. */
};

struct runs {
    struct found_run *all; /* The latest comes first, and the minor ones last. */
    size_t count;
    struct texts files;
    struct piece *pieces;
    const char *unstamped_text; /* A text report that says nothing of its run, or null. */
};

/* Takes over the list of files, and sorts those that hold timings into runs. */
struct runs runs_of(struct texts files);
void runs_free(struct runs *runs);
/* Makes a piece of each of the files that holds timings, and returns their number. */
size_t runs_find_pieces(struct runs *runs);

/* These two read a file's name, whether or not gzip has added to it. */
bool parse_stored_name(const char *path, struct name_parts *name);
uint32_t rank_in_name(const char *path, uint32_t otherwise);

/* Lists the files of the one run in a folder that has no stamped files, or none. */
struct texts archived_run_in(const char *folder);

/* Adds one file of the whole run, or one for each rank in order. It adds at least one. */
void run_add_fullest(const struct found_run *run, struct texts *files);
