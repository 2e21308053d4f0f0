/* Sorting the files of a folder into runs, and finding the fullest profile of each. */
#ifndef STINT_IO_RUNS_RUNS_H
#define STINT_IO_RUNS_RUNS_H

#include "base/word_table.h"
#include "io/runs/pieces.h"

struct found_run {
    const struct piece **pieces; /* By the time at which their writers began. */
    size_t count;
    uint64_t began_ns, ended_ns; /* The end is its last sign of life. */
    bool is_unmarked;
    bool is_minor;             /* It only started another run here, or another run started it. */
    struct word_table holders; /* By rank: 1 + the position of a piece that the rank wrote. */
};

struct runs {
    struct found_run *all; /* The latest comes first, and the minor ones last. */
    size_t count;
};

/* It sorts the pieces, which must outlast the result. */
struct runs runs_of(struct pieces *pieces);
void runs_free(struct runs *runs);

/* One file of the whole run, or one for each rank in order; at least one. Free the array. */
const struct piece **run_fullest(const struct found_run *run, size_t *count);

#endif
