/* A stamp is the line near the top of a profile, a text report or a trace that says which run wrote
 * it. */
#pragma once

#include "base/processes.h"

/* A profile keeps its stamp under this key, among the notes of its run. */
#define STAMP_NOTE "stamp"

struct stamp {
    /* This is the same on all ranks of a job, and 0 where the launcher does not tell jobs apart.
     * Programs that follow one another within one start of the launcher share it. */
    uint64_t run;
    uint32_t rank, ranks; /* The writer's rank, and the job's size or 0 if that is not known. */
    uint64_t began_ns, written_ns; /* Calendar times, of the writer's start and of the file. */
    uint64_t command;              /* A hash of the writer's arguments, or 0. */
    uint64_t launch; /* This tells one `gptl run` from another, and is 0 without any. */
    struct process_mark writer;
    struct process_mark owner; /* The launcher or script that lasts as long as the whole job. */
    bool is_child;             /* Another run started it: see session/launch.h. */
    bool is_unmarked;          /* It measured nothing, and is one region. */
    bool is_final;             /* The file was written at the end, and covers all of the run. */
    bool has_matrix;
};

struct stamp_text {
    char text[384];
};

struct stamp_text stint_stamp_text(const struct stamp *stamp);
/* Finds a stamp anywhere in the text. */
bool stint_stamp_parse(const char *text, struct stamp *stamp);
/* Finds a stamp in the first 4 KiB of a regular file. */
bool stint_stamp_peek(const char *path, struct stamp *stamp);

/* Tells whether two processes could be ranks of one job, judging by all but their times. */
bool stint_stamps_fit_one_job(const struct stamp *one, const struct stamp *other);
