/* This file merges two profiles. It first does all that can fail, and only then changes any
 * figures. */
#include "profile/merge.h"

#include <stdlib.h>

/* A plan holds what a merge prepares for the regions, or for the paths. */
struct row_plan {
    uint32_t *map;                  /* From old row numbers to new. */
    struct section_list **sections; /* By new row number: merged already, or null if unchanged. */
    size_t most_rows;
    uint32_t old_count;
};

/* The workspace holds all the memory that a merge needs. It is taken first, so that the merge
 * cannot fail half way. */
struct workspace {
    uint32_t *slots; /* A hash table of 1 + row number: for the regions, then for the paths. */
    size_t slot_mask;
    struct row_plan regions, paths;
    int *column_map;
    struct section_list *run_sections;
};

static bool open_plan(struct row_plan *plan, const struct rows *into, const struct rows *from)
{
    const size_t most = (size_t)into->count + from->count;
    *plan = (struct row_plan){calloc(most + 1, sizeof *plan->map),
                              calloc(most + 1, sizeof(struct section_list *)), most, into->count};
    return plan->map && plan->sections;
}

static void close_plan(struct row_plan *plan)
{
    for (size_t i = 0; plan->sections && i < plan->most_rows; i++)
        stint_sections_free(plan->sections[i]);
    free(plan->sections);
    free(plan->map);
}

static bool open_workspace(struct workspace *work, const struct profile *into,
                           const struct profile *from)
{
    if (!open_plan(&work->regions, &into->regions, &from->regions) ||
        !open_plan(&work->paths, &into->paths, &from->paths))
        return false;
    size_t slots = 2;
    while (slots < 2 * stint_max(work->regions.most_rows, work->paths.most_rows))
        slots *= 2;
    work->slots = calloc(slots, sizeof *work->slots);
    work->slot_mask = slots - 1;
    work->column_map = calloc(from->metric_count + 1, sizeof *work->column_map);
    return work->slots && work->column_map;
}

static void close_workspace(struct workspace *work)
{
    free(work->slots);
    close_plan(&work->regions);
    close_plan(&work->paths);
    free(work->column_map);
    stint_sections_free(work->run_sections);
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

/* Chooses whose kind and source a region keeps. Any rule will do that does not depend on the order
 * of merging. */
static bool describes_better(const struct profile *from, const struct row *theirs,
                             const struct profile *into, const struct row *ours)
{
    const char *their_source = stint_row_source(from, theirs);
    const char *our_source = stint_row_source(into, ours);
    if (their_source && our_source)
        return strcmp(their_source, our_source) < 0;
    return their_source || (!our_source && theirs->kind > ours->kind);
}

static void copy_name(struct profile *into, struct row *sum, const struct profile *from,
                      const struct row *region)
{
    const char *name = stint_profile_text(from, region->name);
    const char *source = stint_row_source(from, region);
    sum->name = stint_profile_add_text(into, name, strlen(name));
    sum->kind = region->kind;
    if (source)
        stint_profile_add_text(into, source, strlen(source));
}

/* This and match_paths find the row that each one will join, and add an empty row for a new one. */
static void match_regions(struct workspace *work, struct profile *into, const struct profile *from)
{
    struct rows *regions = &into->regions;
    for (uint32_t i = 0; i < regions->count; i++)
        *region_slot(work, into, stint_profile_text(into, regions->rows[i].name)) = i + 1;
    for (uint32_t i = 0; i < from->regions.count; i++) {
        const struct row *region = &from->regions.rows[i];
        uint32_t *slot = region_slot(work, into, stint_profile_text(from, region->name));
        if (!*slot) {
            regions->rows[regions->count] = (struct row){.parent = region->parent};
            copy_name(into, &regions->rows[regions->count], from, region);
            *slot = ++regions->count;
        }
        work->regions.map[i] = *slot - 1;
    }
}

static void renumber(struct row *path, const struct workspace *work)
{
    path->region = work->regions.map[path->region];
    if (path->parent != NO_PARENT)
        path->parent = work->paths.map[path->parent];
}

static void match_paths(struct workspace *work, struct rows *paths, const struct rows *from)
{
    memset(work->slots, 0, (work->slot_mask + 1) * sizeof *work->slots);
    for (uint32_t i = 0; i < paths->count; i++)
        *path_slot(work, paths, &paths->rows[i]) = i + 1;
    for (uint32_t i = 0; i < from->count; i++) {
        struct row path = {.parent = from->rows[i].parent, .region = from->rows[i].region};
        renumber(&path, work);
        uint32_t *slot = path_slot(work, paths, &path);
        if (!*slot) {
            paths->rows[paths->count] = path;
            *slot = ++paths->count;
        }
        work->paths.map[i] = *slot - 1;
    }
}

/* Merges sections apart from their holder, which stays as it is. */
static bool prepare_sections(struct section_list **sum, const struct section_list *ours,
                             const struct section_list *theirs)
{
    if (theirs && !*sum && !stint_sections_add(sum, ours))
        return false;
    return stint_sections_add(sum, theirs);
}

static bool prepare_rows(struct row_plan *plan, const struct rows *into, const struct rows *from)
{
    for (uint32_t i = 0; i < from->count; i++)
        if (!prepare_sections(&plan->sections[plan->map[i]], into->rows[plan->map[i]].sections,
                              from->rows[i].sections))
            return false;
    return true;
}

/* Does all the work that can fail. After a failure the rows are as they were. */
static bool prepare(struct workspace *work, struct profile *into, const struct profile *from)
{
    const struct room room = {.regions = from->regions.count,
                              .paths = from->paths.count,
                              .text_bytes = from->text_bytes,
                              .tally_blocks = from->tally_blocks};
    if (!open_workspace(work, into, from) || !merge_metrics(work, into, from) ||
        !stint_profile_reserve(into, room))
        return false;
    match_regions(work, into, from);
    match_paths(work, &into->paths, &from->paths);
    if (prepare_rows(&work->regions, &into->regions, &from->regions) &&
        prepare_rows(&work->paths, &into->paths, &from->paths) &&
        prepare_sections(&work->run_sections, into->sections, from->sections))
        return true;
    into->regions.count = work->regions.old_count;
    into->paths.count = work->paths.old_count;
    return false;
}

static void take_sections(struct section_list **held, struct section_list **prepared)
{
    if (!*prepared)
        return;
    stint_sections_free(*held);
    *held = *prepared;
    *prepared = NULL;
}

static void merge_rows(struct workspace *work, struct profile *into, const struct profile *from,
                       bool are_paths)
{
    const struct row_plan *plan = are_paths ? &work->paths : &work->regions;
    const struct rows *theirs = are_paths ? &from->paths : &from->regions;
    struct row *ours = are_paths ? into->paths.rows : into->regions.rows;
    uint32_t first_empty = plan->old_count;
    for (uint32_t i = 0; i < theirs->count; i++) {
        const struct row *row = &theirs->rows[i];
        struct row *sum = &ours[plan->map[i]];
        if (plan->map[i] == first_empty) {
            sum->stats = row->stats;
            first_empty++;
        } else {
            stint_stats_merge(&sum->stats, &row->stats);
            if (!are_paths && describes_better(from, row, into, sum))
                copy_name(into, sum, from, row);
        }
        merge_tallies(work, into, sum, from, row);
        take_sections(&sum->sections, &plan->sections[plan->map[i]]);
    }
}

static int by_first_appearance(const void *a, const void *b)
{
    const struct row *first = a;
    const struct row *second = b;
    const int order = stint_stats_compare_order(&first->stats, &second->stats);
    return order ? order : stint_order_of(first->unsorted, second->unsorted);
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
    struct workspace work = {0};
    const bool has_memory = prepare(&work, into, from);
    if (has_memory) {
        merge_rows(&work, into, from, false);
        merge_rows(&work, into, from, true);
        sort(&into->regions, work.regions.map);
        sort(&into->paths, work.paths.map);
        for (uint32_t i = 0; i < into->paths.count; i++)
            renumber(&into->paths.rows[i], &work);
        merge_totals(into, from);
        take_sections(&into->sections, &work.run_sections);
        for (const struct section_list *own = into->sections; own; own = own->next)
            if (own->section->after_merge)
                own->section->after_merge(own->data, into);
    }
    close_workspace(&work);
    return has_memory;
}
