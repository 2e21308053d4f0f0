/* The names of all the files that a run writes, for the library and the command. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FILE_STEM "timing."
#define PROFILE_FILE FILE_STEM "json"
#define SUMMARY_FILE FILE_STEM "summary"
#define LIVE_FILES FILE_STEM "*.live"
#define UNPADDED_TEXT_FILE FILE_STEM "%d" /* The climate models' dialect has this. */

enum file_kind {
    FILE_RANK_TEXT,
    FILE_RANK_PROFILE,
    FILE_RANK_MATRIX,
    FILE_RANK_TRACE,
    FILE_SNAPSHOT,
    FILE_RAW,
    FILE_LIVE,
    FILE_SUMMARY, /* This and the rest cover a whole run, and have no rank in their names. */
    FILE_PROFILE,
    FILE_MATRIX,
    FILE_TRACE,
    FILE_KINDS
};

/* A word after the stem keeps a file apart from another of the same kind. */
enum qualifier {
    BY_WRAPPERS, /* timing.mpi.*, where the program has written the usual name itself. */
    BY_EXIT,     /* timing.exit.*, for the same case at exit. */
    OF_SPAWNED,  /* timing.spawned-PID.*, of a job that MPI_Comm_spawn started. */
    OF_PROCESS,  /* timing.pid-PID.*, where another run has the usual name. */
    QUALIFIERS
};

struct file_name {
    char text[128];
};

struct file_name stint_file_name(enum file_kind kind, uint32_t rank);
/* A raw or a live file has a number of its own in its name, so that none replaces another. */
struct file_name stint_scratch_file_name(enum file_kind kind, uint32_t rank, uint32_t number);
/* Puts a qualifier, and its `detail` such as a process id, after a name's stem. */
struct file_name stint_qualified_name(const char *name, enum qualifier qualifier,
                                      const char *detail);

struct name_parts {
    enum file_kind kind;
    uint32_t rank;
    bool has[QUALIFIERS];
};

/* Returns false if no run gives a file this name. */
bool stint_file_name_parse(const char *name, struct name_parts *parts);
/* Makes the path of the matrix that is written with a profile, even if both have been renamed. */
bool stint_matrix_path(const char *profile_path, char *path, size_t size);
/* Takes "mpi" out of a profile's path. Returns false if it is not in it. */
bool stint_drop_wrappers_qualifier(char *profile_path);
