/* This file chooses and orders the rows of a view, and its columns. */
#include "report/view.h"

#include <assert.h>
#include <float.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/word_table.h"
#include "profile/shares.h"

/* An item is a line that may be shown. The items form a forest in which parents come first. */
struct item {
    struct line line;
    const char *name;
    double key;
    uint32_t parent, first_child, next_sibling;
    uint32_t line_number;
    bool is_matched, holds_match;
};

struct forest {
    const struct profile *profile;
    const struct view_options *options;
    const struct rows *paths;
    struct item *items;
    uint32_t count;
    int time_metric;
    struct columns columns; /* It lists none, and only gives values. */
};

/* Returns the metric that holds the time of the rows that have no wall time, or NO_COLUMN. */
static int stand_in_metric(const struct profile *profile)
{
    int metric = NO_COLUMN;
    for (kind_number i = 0; i < stint_kind_count() && metric == NO_COLUMN; i++)
        if (stint_kind(i)->time_metric)
            metric = stint_profile_column(profile, stint_kind(i)->time_metric);
    return metric;
}

/* A row without wall time, such as a GPU kernel, is weighed by its own metric, so that a threshold
 * does not hide it. */
static double weight_of(const struct forest *forest, const struct row *row)
{
    const struct merged_tally *other = stint_row_tally(forest->profile, row, forest->time_metric);
    return (double)(other && other->total > row->stats.rank_sum_ns ? other->total
                                                                   : row->stats.rank_sum_ns);
}

static double key_of(const struct forest *forest, const struct row *row)
{
    const struct merged_stats *stats = &row->stats;
    switch (forest->options->order) {
    case BY_TIME:
        return weight_of(forest, row);
    case BY_SELF:
        return stint_part_over_ranks(stats, TIME_SELF);
    case BY_CALLS:
        return (double)stats->count[COUNT_CALLS];
    case BY_IMBALANCE:
        return (double)stats->extreme[SLOWEST].value - (double)stint_stats_mean_ns(stats);
    case BY_ADDED_COLUMN: {
        const struct value value = value_in(&forest->columns, forest->options->sort_column, row);
        return value.is_missing ? -DBL_MAX : value.real;
    }
    default:
        return 0;
    }
}

bool is_match(const char *pattern, const char *name)
{
    return !pattern || strstr(name, pattern) || fnmatch(pattern, name, 0) == 0;
}

static bool matches_item(const struct forest *forest, const struct item *item)
{
    const struct profile *whole = forest->options->with_whole_names;
    const char *pattern = forest->options->match;
    const ptrdiff_t region = item->line.region - forest->profile->regions.rows;
    return is_match(pattern, item->name) ||
           (whole &&
            is_match(pattern, stint_profile_text(whole, whole->regions.rows[region].name)));
}

static void add(struct forest *forest, const struct row *row, const struct row *region,
                uint32_t parent, bool may_match)
{
    const struct item *above = parent == NO_PARENT ? NULL : &forest->items[parent];
    struct item *item = &forest->items[forest->count++];
    assert(item);
    *item = (struct item){.line = {row, region, above ? above->line.depth + 1 : 0, NO_PARENT},
                          .key = key_of(forest, row),
                          .parent = parent,
                          .first_child = NO_PARENT};
    item->name = line_name(forest->profile, &item->line);
    item->is_matched = (above && above->is_matched) || (may_match && matches_item(forest, item));
}

/* Returns a row for each pair of caller and callee, with the sums of its paths. */
static struct row *add_callers(struct forest *forest)
{
    const struct profile *profile = forest->profile;
    struct row *pairs = allocate(forest->paths->count, sizeof *pairs);
    struct word_table index = {NULL, 0, 0};
    uint32_t count = 0;
    for (const struct row *path = forest->paths->rows;
         path < forest->paths->rows + forest->paths->count; path++) {
        const uint32_t caller =
            path->parent == NO_PARENT ? NO_PARENT : forest->paths->rows[path->parent].region;
        uint64_t *number = stint_word_at(&index, (uint64_t)(path->region + 1) << 32 | caller);
        need_memory(number != NULL);
        *number = *number ? *number : ++count;
        struct row *pair = &pairs[*number - 1];
        pair->region = path->region;
        pair->parent = caller;
        pair->stats.ranks = profile->regions.rows[path->region].stats.ranks;
        pair->stats.count[COUNT_CALLS] += path->stats.count[COUNT_CALLS];
        pair->stats.rank_sum_ns += path->stats.rank_sum_ns;
        pair->stats.ns[TIME_TOTAL] += path->stats.ns[TIME_TOTAL];
        pair->stats.ns[TIME_SELF] += path->stats.ns[TIME_SELF];
    }
    stint_word_table_release(&index);
    for (const struct row *pair = pairs; pair < pairs + count; pair++)
        add(forest, pair, pair->parent == NO_PARENT ? NULL : &profile->regions.rows[pair->parent],
            pair->region, false);
    return pairs;
}

static int in_order(const void *a, const void *b, void *whole)
{
    const struct forest *forest = whole;
    const struct item *first = &forest->items[*(const uint32_t *)a];
    const struct item *second = &forest->items[*(const uint32_t *)b];
    const int by_name = forest->options->order == BY_NAME ? strcmp(first->name, second->name) : 0;
    if (by_name || first->key == second->key)
        return by_name ? by_name : (first > second) - (first < second);
    return first->key < second->key ? 1 : -1;
}

/* Links the items that pass the filters to their parents, in sorted order. Returns the first item
 * of the top level. */
static uint32_t link_kept(struct forest *forest, size_t *below_threshold)
{
    const struct view_options *options = forest->options;
    const double least = options->threshold * forest->columns.whole_ns;
    uint32_t *kept = allocate(forest->count, sizeof *kept);
    uint32_t count = 0;
    for (uint32_t i = forest->count; i-- > 0;) {
        struct item *item = &forest->items[i];
        if (!item->is_matched && !item->holds_match)
            continue;
        assert(item->line.row);
        if (!options->depth || item->line.depth < options->depth) {
            if (!item->holds_match && weight_of(forest, item->line.row) < least) {
                ++*below_threshold;
                continue;
            }
            kept[count++] = i;
        }
        if (item->parent != NO_PARENT)
            forest->items[item->parent].holds_match = true;
    }
    qsort_r(kept, count, sizeof *kept, in_order, forest);
    uint32_t first_root = NO_PARENT;
    while (count-- > 0) {
        struct item *item = &forest->items[kept[count]];
        uint32_t *first =
            item->parent == NO_PARENT ? &first_root : &forest->items[item->parent].first_child;
        item->next_sibling = *first;
        *first = kept[count];
    }
    free(kept);
    return first_root;
}

/* The walk does not recurse, because a tree may be deeper than the stack allows. */
static uint32_t item_after(const struct item *items, uint32_t at)
{
    if (items[at].first_child != NO_PARENT)
        return items[at].first_child;
    while (at != NO_PARENT && items[at].next_sibling == NO_PARENT)
        at = items[at].parent;
    return at == NO_PARENT ? at : items[at].next_sibling;
}

struct view view_of(const struct profile *profile, const struct view_options *options)
{
    const struct rows *regions = &profile->regions;
    const struct exclusion *exclusion = options->exclusion;
    const struct rows *paths = exclusion ? &exclusion->paths : &profile->paths;
    struct forest forest = {profile, options, paths, .time_metric = stand_in_metric(profile),
                            .columns = {.profile = profile, .whole_ns = stint_whole_ns(profile)}};
    forest.items = allocate((size_t)regions->count + profile->paths.count, sizeof *forest.items);
    struct view view = {0};
    for (const struct row *path = paths->rows;
         options->kind == VIEW_TREE && path < paths->rows + paths->count; path++)
        add(&forest, path, &regions->rows[path->region], path->parent, true);
    for (uint32_t i = 0; options->kind != VIEW_TREE && i < regions->count; i++)
        add(&forest, &regions->rows[i], &regions->rows[i], NO_PARENT,
            !exclusion || !exclusion->is_excluded[i]);
    if (options->kind == VIEW_CALLERS)
        view.made_rows = add_callers(&forest);
    view.lines = allocate(forest.count, sizeof *view.lines);
    for (uint32_t at = link_kept(&forest, &view.below_threshold); at != NO_PARENT;
         at = item_after(forest.items, at)) {
        struct item *item = &forest.items[at];
        item->line_number = (uint32_t)view.count;
        if (item->parent != NO_PARENT)
            item->line.parent = forest.items[item->parent].line_number;
        view.lines[view.count++] = item->line;
    }
    free(forest.items);
    return view;
}

void view_free(struct view *view)
{
    free(view->lines);
    free(view->made_rows);
}

struct value shown_value(const struct columns *columns, const struct column *column,
                         const struct line *line)
{
    if (column->is_wall_time && line->region && !stint_kind(line->region->kind)->has_wall_time)
        return stint_exact_value(0, false);
    return value_in(columns, column, line->row);
}

/* A count of ranks says nothing if it is all of them, or none. */
static bool is_worth_showing(const struct columns *columns, const struct column *column,
                             const struct view *view)
{
    for (size_t i = 0; column->is_sparse && i < view->count; i++) {
        const struct value value = shown_value(columns, column, &view->lines[i]);
        const bool is_some = value.whole && value.whole < columns->profile->total[TOTAL_RANKS];
        if (column->unit == UNIT_RANKS ? is_some : !value.is_missing)
            return true;
    }
    return !column->is_sparse;
}

struct columns shown_columns(const struct profile *profile, const struct view *view)
{
    struct columns columns = columns_of(profile, FOR_PEOPLE);
    size_t count = 0;
    for (size_t i = 0; i < columns.count; i++)
        if (is_worth_showing(&columns, &columns.all[i], view))
            columns.all[count++] = columns.all[i];
    return (struct columns){columns.all, .count = count, .profile = profile,
                            .whole_ns = columns.whole_ns};
}
