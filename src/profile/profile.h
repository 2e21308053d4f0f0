/* A profile: plain data on any set of threads and ranks. Its size follows the number of distinct
 * call paths, never the number of ranks. A zeroed one is empty. */
#ifndef STINT_PROFILE_PROFILE_H
#define STINT_PROFILE_PROFILE_H

#include "modules/steps/series.h"
#include "profile/stats.h"

/* An offset into a profile's text. */
typedef size_t text_offset;

struct row {
    struct stats stats;
    text_offset name;      /* Of a region. A function's source is the next text. */
    struct series *series; /* Of a region; the profile owns it. Null without steps. */
    uint32_t parent;       /* Of a path: an earlier path, or NO_PARENT. */
    uint32_t region;       /* Of a path. */
    uint32_t sizes;        /* Of a region: 1 + the index of its histogram, or 0. */
    uint32_t tallies;      /* 1 + the index of its block of tallies, or 0. */
    uint32_t unsorted;     /* Scratch for the merge. */
    uint8_t kind;          /* Of a region. */
};

/* In order of first appearance: by rank, then thread, then first start. */
struct rows {
    struct row *rows;
    uint32_t count;
};

enum note_kind {
    NOTE_RUN,     /* Command, clock, date and so on. */
    NOTE_FACT,    /* Attached by the program. */
    NOTE_REMARK,  /* The key is its text (base/remarks.h), and the value empty. */
    NOTE_MISTAKE, /* The key is an error's text (base/mistakes.h), and it has a count. */
    NOTE_HOST     /* The key is empty. Kept for the lowest rank, and ranks that hold an extreme. */
};

/* Where ranks disagree on a key, the lowest rank's value stands. */
struct note {
    enum note_kind kind;
    uint32_t rank;
    text_offset key, value;
    uint64_t count; /* Summed over ranks. */
};

enum total {
    TOTAL_RANKS,
    TOTAL_MISSING_RANKS, /* Those that should have been merged, and could not be. */
    TOTAL_THREADS,
    TOTAL_ERRORS,
    TOTAL_WARNINGS,
    TOTAL_RANKS_WITH_CPU_TIME,
    TOTAL_RANKS_WITH_WRAPPERS,
    TOTAL_RANKS_WITH_HOOKS,
    TOTAL_RANKS_WITH_GPU,
    TOTAL_RANKS_CUT_SHORT,
    TOTAL_THREADS_THAT_RAN, /* Thread 0, and others that timed something. 0 if it is not known. */
    TOTAL_GPU_FAULTS,       /* One for each kind. */
    TOTAL_KINDS = TOTAL_GPU_FAULTS + GPU_FAULT_KINDS
};

struct profile {
    uint64_t total[TOTAL_KINDS];
    uint32_t lowest_rank, threads_on_lowest_rank;
    struct rows regions; /* The flat view, which the merged tree alone could not give. */
    struct rows paths;
    struct series *steps; /* Of the steps themselves, with a sample per rank. Null without any. */
    struct histogram *histograms;
    struct note *notes;     /* Sorted by kind, then key or rank. */
    struct metric *metrics; /* Sorted by name. */
    struct tally *tallies;  /* In blocks, with one for each metric. */
    uint32_t histogram_count, note_count, metric_count, tally_blocks;
    char *text;
    size_t text_bytes;
};

/* Room for so much more. Adding within it cannot fail. */
struct room {
    size_t regions, paths, histograms, notes, text_bytes, tally_blocks;
};

bool stint_profile_reserve(struct profile *profile, struct room room);
text_offset stint_profile_add_text(struct profile *profile, const char *text, size_t length);
void stint_profile_add_sizes(struct profile *profile, struct row *region,
                             const struct histogram *sizes);
void stint_profile_free(struct profile *profile);

static inline const char *stint_profile_text(const struct profile *profile, text_offset offset)
{
    return profile->text + offset;
}

/* "file:line", or failing that the library. Null unless the region is a function. */
static inline const char *stint_row_source(const struct profile *profile, const struct row *region)
{
    const char *name = stint_profile_text(profile, region->name);
    return stint_kind(region->kind)->is_function ? name + __builtin_strlen(name) + 1 : NULL;
}

static inline const struct histogram *stint_row_sizes(const struct profile *profile,
                                                      const struct row *region)
{
    return region->sizes ? &profile->histograms[region->sizes - 1] : NULL;
}

static inline const char *stint_path_name(const struct profile *profile, const struct row *path)
{
    return stint_profile_text(profile, profile->regions.rows[path->region].name);
}

#endif
