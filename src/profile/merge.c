#include "profile/merge.h"

#include <stdlib.h>

#include "base/key.h"
#include "profile/notes.h"
#include "profile/tallies.h"

/* All the memory that a merge needs, taken first so that it cannot fail half way. */
struct workspace {
    uint32_t *slots; /* A hash table of 1 + row number: for the regions, then for the paths. */
    size_t slot_mask;
    uint32_t *region_map, *path_map; /* From old row numbers to new. */
    int *column_map;
    bool *note_marks;
    struct series **series; /* Merged already: for each region that comes in, then for the steps. */
    uint32_t series_count;
};

static bool open_workspace(struct workspace *work, const struct profile *into,
                           const struct profile *from)
{
    const size_t regions = (size_t)into->regions.count + from->regions.count;
    const size_t paths = (size_t)into->paths.count + from->paths.count;
    size_t slots = 2;
    while (slots < 2 * stint_max(regions, paths))
        slots *= 2;
    *work = (struct workspace){
        .slots = calloc(slots, sizeof *work->slots),
        .slot_mask = slots - 1,
        .region_map = calloc(regions + 1, sizeof *work->region_map),
        .path_map = calloc(paths + 1, sizeof *work->path_map),
        .column_map = calloc(from->metric_count + 1, sizeof *work->column_map),
        .note_marks = calloc((size_t)into->note_count + from->note_count + 1, sizeof(bool)),
        .series = calloc(from->regions.count + 1, sizeof(struct series *)),
        .series_count = from->regions.count + 1,
    };
    return work->slots && work->region_map && work->path_map && work->column_map &&
           work->note_marks && work->series;
}

static void close_workspace(struct workspace *work)
{
    free(work->slots);
    free(work->region_map);
    free(work->path_map);
    free(work->column_map);
    free(work->note_marks);
    for (uint32_t i = 0; work->series && i < work->series_count; i++)
        free(work->series[i]);
    free(work->series);
}

static uint32_t *region_slot(const struct workspace *work, const struct profile *profile,
                             const char *name)
{
    for (size_t at = stint_hash(name, strlen(name));; at++) {
        uint32_t *slot = &work->slots[at & work->slot_mask];
        if (!*slot ||
            strcmp(name, stint_profile_text(profile, profile->regions.rows[*slot - 1].name)) == 0)
            return slot;
    }
}

static uint32_t *path_slot(const struct workspace *work, const struct rows *paths,
                           const struct row *path)
{
    for (size_t at = stint_mix(path->parent, path->region);; at++) {
        uint32_t *slot = &work->slots[at & work->slot_mask];
        const struct row *held = *slot ? &paths->rows[*slot - 1] : NULL;
        if (!held || (held->parent == path->parent && held->region == path->region))
            return slot;
    }
}

static bool merge_metrics(struct workspace *work, struct profile *into, const struct profile *from)
{
    for (uint32_t i = 0; i < from->metric_count; i++)
        if (!stint_profile_add_metric(into, &from->metrics[i]))
            return false;
    for (uint32_t i = 0; i < from->metric_count; i++)
        work->column_map[i] = stint_profile_column(into, from->metrics[i].name);
    return true;
}

static void merge_tallies(const struct workspace *work, struct profile *into, struct row *sum,
                          const struct profile *from, const struct row *row)
{
    for (int i = 0; row->tallies && i < (int)from->metric_count; i++)
        if (stint_row_tally(from, row, i))
            stint_profile_add_tally(into, sum, work->column_map[i], stint_row_tally(from, row, i));
}

/* Returns the number of the row that it became or joined. */
static uint32_t absorb(struct rows *rows, uint32_t *slot, const struct row *row)
{
    struct row *sum = &rows->rows[*slot ? *slot - 1 : rows->count];
    if (*slot) {
        stint_stats_merge(&sum->stats, &row->stats);

    } else {
        *sum = *row;
        sum->sizes = sum->tallies = 0;
        sum->series = NULL;
        *slot = ++rows->count;
    }
    return *slot - 1;
}

/* Any rule will do that does not depend on the order of merging. */
static bool describes_better(const struct profile *from, const struct row *theirs,
                             const struct profile *into, const struct row *ours)
{
    const char *their_source = stint_row_source(from, theirs);
    const char *our_source = stint_row_source(into, ours);
    if (their_source && our_source)
        return strcmp(their_source, our_source) < 0;
    return their_source || (!our_source && theirs->kind > ours->kind);
}

/* This enters the regions in the table, too. */
static bool prepare_series(struct workspace *work, const struct profile *into,
                           const struct profile *from)
{
    for (uint32_t i = 0; i < into->regions.count; i++)
        *region_slot(work, into, stint_profile_text(into, into->regions.rows[i].name)) = i + 1;
    for (uint32_t i = 0; i < from->regions.count; i++) {
        const struct row *row = &from->regions.rows[i];
        const uint32_t held =
            row->series ? *region_slot(work, into, stint_profile_text(from, row->name)) : 0;
        if (row->series && !(work->series[i] = stint_series_merged(
                                 held ? into->regions.rows[held - 1].series : NULL, row->series)))
            return false;
    }
    return !from->steps ||
           (work->series[from->regions.count] = stint_series_merged(into->steps, from->steps));
}

/* The old one is left to be freed with the workspace. */
static void replace_series(struct series **held, struct series **merged)
{
    struct series *old = *held;
    if (*merged) {
        *held = *merged;
        *merged = old;
    }
}

static void merge_regions(struct workspace *work, struct profile *into, const struct profile *from)
{
    for (uint32_t i = 0; i < from->regions.count; i++) {
        struct row row = from->regions.rows[i];
        const char *name = stint_profile_text(from, row.name);
        uint32_t *slot = region_slot(work, into, name);
        struct row *held = *slot ? &into->regions.rows[*slot - 1] : NULL;
        if (!held || describes_better(from, &row, into, held)) {
            const char *source = stint_row_source(from, &row);
            row.name = stint_profile_add_text(into, name, strlen(name));
            if (source)
                stint_profile_add_text(into, source, strlen(source));
            if (held) {
                held->name = row.name;
                held->kind = row.kind;
            }
        }
        work->region_map[i] = absorb(&into->regions, slot, &row);
        struct row *sum = &into->regions.rows[work->region_map[i]];
        stint_profile_add_sizes(into, sum, stint_row_sizes(from, &row));
        replace_series(&sum->series, &work->series[i]);
        merge_tallies(work, into, sum, from, &row);
    }
}

static void renumber(struct row *path, const struct workspace *work)
{
    path->region = work->region_map[path->region];
    if (path->parent != NO_PARENT)
        path->parent = work->path_map[path->parent];
}

static void merge_paths(struct workspace *work, struct profile *into, const struct profile *from)
{
    struct rows *paths = &into->paths;
    memset(work->slots, 0, (work->slot_mask + 1) * sizeof *work->slots);
    for (uint32_t i = 0; i < paths->count; i++)
        *path_slot(work, paths, &paths->rows[i]) = i + 1;
    for (uint32_t i = 0; i < from->paths.count; i++) {
        struct row row = from->paths.rows[i];
        renumber(&row, work);
        work->path_map[i] = absorb(paths, path_slot(work, paths, &row), &row);
        merge_tallies(work, into, &paths->rows[work->path_map[i]], from, &row);
    }
}

static int by_first_appearance(const void *a, const void *b)
{
    const struct row *first = a;
    const struct row *second = b;
    const int order = stint_stats_compare_order(&first->stats, &second->stats);
    return order ? order
                 : (first->unsorted > second->unsorted) - (first->unsorted < second->unsorted);
}

/* A parent appears before its child on every thread, so it stays ahead of it. */
static void sort(struct rows *rows, uint32_t *map)
{
    bool is_sorted = true;
    for (uint32_t i = 0; i < rows->count; i++) {
        rows->rows[i].unsorted = i;
        if (i > 0 && by_first_appearance(&rows->rows[i - 1], &rows->rows[i]) > 0)
            is_sorted = false;
    }
    if (!is_sorted)
        qsort(rows->rows, rows->count, sizeof *rows->rows, by_first_appearance);
    for (uint32_t i = 0; i < rows->count; i++)
        map[rows->rows[i].unsorted] = i;
}

static void merge_totals(struct profile *into, const struct profile *from)
{
    if (from->total[TOTAL_RANKS] &&
        (!into->total[TOTAL_RANKS] || from->lowest_rank < into->lowest_rank)) {
        into->lowest_rank = from->lowest_rank;
        into->threads_on_lowest_rank = from->threads_on_lowest_rank;
    }
    for (int i = 0; i < TOTAL_KINDS; i++)
        into->total[i] = stint_saturating_sum(into->total[i], from->total[i]);
}

bool stint_profile_merge(struct profile *into, const struct profile *from)
{
    const struct room room = {from->regions.count, from->paths.count, from->histogram_count,
                              from->note_count,    from->text_bytes,  from->tally_blocks};
    struct workspace work;
    const bool has_memory = open_workspace(&work, into, from) &&
                            prepare_series(&work, into, from) && merge_metrics(&work, into, from) &&
                            stint_profile_reserve(into, room);
    if (has_memory) {
        merge_regions(&work, into, from);
        merge_paths(&work, into, from);
        sort(&into->regions, work.region_map);
        sort(&into->paths, work.path_map);
        for (uint32_t i = 0; i < into->paths.count; i++)
            renumber(&into->paths.rows[i], &work);
        merge_totals(into, from);
        replace_series(&into->steps, &work.series[from->regions.count]);
        stint_notes_merge(into, from, work.note_marks);
    }
    close_workspace(&work);
    return has_memory;
}
