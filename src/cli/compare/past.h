/* A program's past is its stored runs, in order, and the changes that they show. */
#pragma once

#include "cli/compare/conditions.h"
#include "cli/compare/lineup.h"
#include "cli/compare/parts.h"
#include "cli/compare/sheet.h"
#include "cli/compare/shifts.h"

/* A run has a time for each entry that the line-up had when it was read, or NAN if it lacks the
 * entry. */
struct times {
    double *ns;
    size_t count;
};

struct past_run {
    const char *name;
    uint64_t began_ns; /* It orders runs of the same second, and is 0 if unknown. */
    size_t position;   /* Its place among the arguments. */
    struct conditions conditions;
    struct parts parts;
    struct times by_path, by_region;
};

struct past_change {
    size_t entry;
    struct shift shift; /* Its levels are in ns, and 0 on a side that lacks the entry. */
};

/* Whether some run lacks paths is known only after the last, so both line-ups are kept. */
struct past {
    struct past_run *runs;
    size_t run_count;
    struct lineup paths, regions;
    const struct lineup *lineup; /* It points to the line-up that is used. */
    double **fitted;             /* For each entry that changed, its course without the noise. */
    struct past_change *changes; /* The largest change comes first. */
    size_t change_count;
    bool has_one_tree, has_workers_apart; /* With runs of both kinds, paths do not line up. */
};

/* Runs that are left out, and conditions that change, get a warning. */
void past_load(struct past *past, char **names, size_t count, bool is_flat, bool keeps_order,
               struct texts *warnings);
void past_find_changes(struct past *past, double least_share);
void past_free(struct past *past);

double past_ns(const struct past *past, size_t entry, size_t run);
/* Returns the run's name with its facts and date, from malloc. */
char *label_of(const struct past_run *run);

/* These draw a history, for a terminal or as a page. Both show the whole run, the paths of the
 * first changes, and the paths with the most time of their own. With `has_all` they show every
 * path. */
void write_text_plots(const struct past *past, size_t changes_told, bool has_all);
/* The page has the sheet's sentences too. */
void write_history_page(const struct past *past, const struct sheet *sheet, size_t changes_told,
                        bool has_all);
