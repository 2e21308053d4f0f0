/* A view is the list of a profile's rows that a report shows, filtered and put in order. */
#pragma once

#include "report/columns.h"
#include "report/exclusion.h"

#define VIEW_WORDS "tree, flat, callers"
enum view_kind { VIEW_TREE, VIEW_FLAT, VIEW_CALLERS };
#define ORDER_WORDS "time, self, calls, imbalance, name, start"
enum order { BY_TIME, BY_SELF, BY_CALLS, BY_IMBALANCE, BY_NAME, BY_START, BY_ADDED_COLUMN };

struct view_options {
    enum view_kind kind;
    enum order order;
    const struct column *sort_column;       /* It is set for BY_ADDED_COLUMN. */
    unsigned depth;                         /* The most levels to show, or 0 for all. */
    double threshold;                       /* A share of the whole. */
    const char *match;                      /* A glob or a part of a name; null for all. */
    const struct exclusion *exclusion;      /* It is null without --exclude. */
    const struct profile *with_whole_names; /* It is null unless names are shortened. */
};

struct line {
    const struct row *row;    /* In the callers' view, a caller's row is made for the purpose. */
    const struct row *region; /* It is null where the caller is the top level. */
    uint32_t depth;
    uint32_t parent; /* An earlier line, or NO_PARENT. */
};

/* In a tree, each line follows its parent. */
struct view {
    struct line *lines;
    size_t count;
    size_t below_threshold;
    struct row *made_rows;
};

/* Tells whether a name passes --match, whose pattern may be null. */
bool is_match(const char *pattern, const char *name);

struct view view_of(const struct profile *profile, const struct view_options *options);
void view_free(struct view *view);

/* Returns the columns that people see for a view: those with something to show in it. */
struct columns shown_columns(const struct profile *profile, const struct view *view);
struct value shown_value(const struct columns *columns, const struct column *column,
                         const struct line *line);

static inline const char *line_name(const struct profile *profile, const struct line *line)
{
    return line->region ? stint_profile_text(profile, line->region->name) : "(top level)";
}
