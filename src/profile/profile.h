/* A profile is plain data on any set of threads and ranks. Its size follows the number of distinct
 * call paths, never the number of ranks. A zeroed one is empty. */
#pragma once

#include "profile/section.h"

/* This is an offset into a profile's text. */
typedef size_t text_offset;

struct row {
    struct merged_stats stats;
    struct section_list *sections;
    text_offset name;  /* A region's name. A function's source is the next text. */
    uint32_t parent;   /* A path's parent: an earlier path, or NO_PARENT. */
    uint32_t region;   /* A path's region. */
    uint32_t tallies;  /* 1 + the index of its block of tallies, or 0. */
    uint32_t unsorted; /* Scratch for the merge. */
    uint8_t kind;      /* A region's kind. */
};

/* Rows are in order of first appearance: by rank, then thread, then first start. */
struct rows {
    struct row *rows;
    uint32_t count;
};

enum total {
    TOTAL_RANKS,
    TOTAL_MISSING_RANKS, /* Ranks that should have been merged, and could not be. */
    TOTAL_THREADS,
    TOTAL_ERRORS,
    TOTAL_WARNINGS,
    TOTAL_RANKS_WITH_CPU_TIME,
    TOTAL_RANKS_WITH_WRAPPERS,
    TOTAL_RANKS_WITH_HOOKS,
    TOTAL_RANKS_WITH_GPU,
    TOTAL_RANKS_CUT_SHORT,
    TOTAL_THREADS_THAT_RAN,   /* Thread 0, and others that timed something. 0 if it is not known. */
    TOTAL_RANKS_WITH_WAITING, /* Their time in MPI is split into waiting and transfer. */
    TOTAL_GPU_FAULTS,         /* One total for each kind of fault. */
    TOTAL_KINDS = TOTAL_GPU_FAULTS + GPU_FAULT_KINDS
};

struct profile {
    uint64_t total[TOTAL_KINDS];
    uint32_t lowest_rank, threads_on_lowest_rank;
    struct rows regions; /* The flat view, which the merged tree alone could not give. */
    struct rows paths;
    struct section_list *sections;
    struct metric *metrics;       /* Sorted by name. */
    struct merged_tally *tallies; /* In blocks, with one for each metric. */
    uint32_t metric_count, tally_blocks;
    char *text;
    size_t text_bytes;
};

/* This is room for so much more in a profile. Adding within reserved room cannot fail. */
struct room {
    size_t regions, paths, text_bytes, tally_blocks;
};

bool stint_profile_reserve(struct profile *profile, struct room room);
text_offset stint_profile_add_text(struct profile *profile, const char *text, size_t length);
void stint_profile_free(struct profile *profile);

static inline const char *stint_profile_text(const struct profile *profile, text_offset offset)
{
    return profile->text + offset;
}

/* Returns a function's "file:line", or failing that its library. Other regions have null. */
static inline const char *stint_row_source(const struct profile *profile, const struct row *region)
{
    const char *name = stint_profile_text(profile, region->name);
    return stint_kind(region->kind)->is_function ? name + __builtin_strlen(name) + 1 : NULL;
}

static inline const char *stint_path_name(const struct profile *profile, const struct row *path)
{
    return stint_profile_text(profile, profile->regions.rows[path->region].name);
}

enum { NO_COLUMN = -1 };

/* Returns a metric's position in the profile, or NO_COLUMN. */
int stint_profile_column(const struct profile *profile, const char *name);
/* Adds the metric if its name is new, which gives up any room reserved for tallies. Returns false
 * when memory has run out. */
bool stint_profile_add_metric(struct profile *profile, const struct metric *metric);
/* The room for the row's tallies must have been reserved. */
void stint_profile_add_tally(struct profile *profile, struct row *row, int column,
                             const struct merged_tally *tally);

/* Encodes a ratio as the value of an extreme. */
uint64_t stint_ratio_bits(double ratio);
/* Returns the value of an extreme in the metric's own unit. */
double stint_extreme_value(const struct metric *metric, struct place extreme);

/* Returns null if no thread measured the metric in this row. */
static inline const struct merged_tally *stint_row_tally(const struct profile *profile,
                                                         const struct row *row, int column)
{
    if (!row->tallies || column == NO_COLUMN)
        return NULL;
    const struct merged_tally *tally =
        &profile->tallies[(size_t)(row->tallies - 1) * profile->metric_count + (size_t)column];
    return tally->threads ? tally : NULL;
}

/* These functions make a profile for people to read, with C++ names cut down to their scopes and
 * the name itself. */

/* `shown` gets its own regions, in the same order and with names that still differ. It shares all
 * else with `whole`. Returns false when memory has run out. The caller releases it either way. */
bool stint_short_names_make(const struct profile *whole, struct profile *shown);
void stint_short_names_release(struct profile *shown);
