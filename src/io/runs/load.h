/* These functions load one run from files and folders of any kind. */
#pragma once

#include "base/failure.h"
#include "profile/profile.h"

struct loaded_run {
    struct profile profile;
    struct texts files;
    uint64_t began_ns; /* Calendar time; 0 if the files do not say. */
    bool is_snapshot;  /* Some rank had not ended when it was written or read. */
};

/* The files must hold different ranks of one run. FOLDER@2 names the latest run but one in a
 * folder. */
struct loaded_run load_run(char *const *arguments, size_t count);
void free_run(struct loaded_run *run);

/* A large job's ranks are grouped, so that it has at most this many rows. */
enum { MOST_MATRIX_SIDE = 128 };

struct matrix {
    uint64_t ranks, side, ranks_per_cell; /* The side is 0 if there is no such file. */
    double *bytes, *messages;             /* By source, then destination. */
};

struct matrix matrix_read(const struct loaded_run *run);
void matrix_free(struct matrix *matrix);

/* Lists the files whose names match the pattern. */
struct texts folder_files(const char *folder, const char *pattern);
/* Adds the files of the folder's latest run, if `number` is 0, and names its other runs. Otherwise
 * the runs count from 1, the latest first. */
void folder_add_run(struct texts *files, const char *folder, size_t number);
bool folder_has_reports(const char *folder);
/* Lists the live files of the latest job that is running, and of all jobs that have died. */
struct texts folder_live_files(const char *folder, size_t *other_jobs);
