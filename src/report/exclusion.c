/* This file leaves out the rows that gptl report --exclude names. */
#include "report/exclusion.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/word_table.h"
#include "format/demangle.h"

static void choose_regions(const struct profile *profile, const char *pattern, bool *is_excluded)
{
    bool has_match = false;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *region = &profile->regions.rows[i];
        const char *name = stint_profile_text(profile, region->name);
        if (stint_kind(region->kind)->has_cxx_names ? stint_name_matches(pattern, name)
                                                    : fnmatch(pattern, name, 0) == 0)
            has_match = is_excluded[i] = true;
    }
    if (!has_match)
        caution("--exclude \"%s\" matches no name; a pattern is a glob, such as 'std::*'", pattern);
}

static struct merged_tally *tally_of(struct profile *profile, const struct row *row, int column)
{
    const struct merged_tally *tally = stint_row_tally(profile, row, column);
    return tally ? &profile->tallies[tally - profile->tallies] : NULL;
}

static void add_self(struct profile *profile, struct row *into, const struct row *from)
{
    into->stats.ns[TIME_SELF] += from->stats.ns[TIME_SELF];
    for (int column = 0; column < (int)profile->metric_count; column++) {
        struct merged_tally *sum = tally_of(profile, into, column);
        const struct merged_tally *more = tally_of(profile, from, column);
        if (sum && more && profile->metrics[column].has_self)
            sum->self += more->self;
    }
}

/* A row's time is its sum over the number of its ranks, so the sum stays exact. */
static void join(struct profile *profile, struct row *into, const struct row *from)
{
    const uint64_t ranks = stint_max(into->stats.ranks, from->stats.ranks);
    const bool is_one_thread = profile->regions.rows[into->region].stats.threads == 1;
    struct merged_stats *stats = &into->stats;
    stint_stats_merge(stats, &from->stats);
    stats->ranks = ranks;
    stats->threads = is_one_thread;
    stats->rank_squares = stats->rank_sum_ns * stats->rank_sum_ns;
    for (int kind = 0; kind < EXTREME_KINDS; kind++)
        stats->extreme[kind].value = is_one_thread ? (uint64_t)stats->rank_sum_ns : 0;
    for (int column = 0; column < (int)profile->metric_count; column++)
        if (tally_of(profile, into, column) && tally_of(profile, from, column))
            stint_tally_merge(tally_of(profile, into, column), tally_of(profile, from, column));
}

static bool follows_exclusion(const struct section *section)
{
    return section->own_part != NULL;
}

static void add_sections(struct row *into, const struct row *from)
{
    for (const struct section_list *list = from->sections; list; list = list->next)
        if (follows_exclusion(list->section))
            need_memory(stint_section_add(&into->sections, list->section, list->data));
}

/* Gives an excluded path's own figures to the path that called it, and to that path's region. */
static void give_to_caller(struct profile *profile, struct row *caller, const struct row *path)
{
    struct row *region = &profile->regions.rows[caller->region];
    add_self(profile, caller, path);
    add_self(profile, region, path);
    for (const struct section_list *list = path->sections; list; list = list->next) {
        struct section_list *own = NULL;
        if (!follows_exclusion(list->section))
            continue;
        void *part = list->section->own_part(list->data);
        need_memory(part && stint_section_set(&own, list->section, part) &&
                    stint_sections_add(&caller->sections, own));
        /* Some sections hang only on paths. */
        if (stint_section_data(profile->regions.rows[path->region].sections, list->section))
            need_memory(stint_sections_add(&region->sections, own));
        stint_sections_free(own);
    }
}

static void lift_paths(struct profile *profile, struct exclusion *exclusion)
{
    struct rows *kept = &exclusion->paths;
    struct word_table index = {NULL, 0, 0};
    /* Each path has here the number of the kept path that stands for it. */
    uint32_t *places = allocate(profile->paths.count, sizeof *places);
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        struct row path = profile->paths.rows[i];
        places[i] = path.parent = path.parent == NO_PARENT ? NO_PARENT : places[path.parent];
        if (exclusion->is_excluded[path.region]) {
            if (path.parent != NO_PARENT)
                give_to_caller(profile, &kept->rows[path.parent], &path);
            continue;
        }
        uint64_t *number = stint_word_at(&index, (uint64_t)(path.region + 1) << 32 | path.parent);
        need_memory(number != NULL);
        if (*number) {
            join(profile, &kept->rows[*number - 1], &path);
            add_sections(&kept->rows[*number - 1], &path);
        } else {
            /* The sections are copies, since the findings go on reading the profile's paths. */
            struct row *copy = &kept->rows[kept->count];
            *copy = path;
            copy->sections = NULL;
            need_memory(stint_sections_add(&copy->sections, path.sections));
            *number = ++kept->count;
        }
        places[i] = (uint32_t)*number - 1;
    }
    stint_word_table_release(&index);
    free(places);
}

struct exclusion exclude_rows(struct profile *profile, const char *patterns)
{
    struct exclusion exclusion = {allocate(profile->regions.count, sizeof(bool)),
                                  {allocate(profile->paths.count, sizeof(struct row)), 0}};
    char *list = text_of("%s", patterns);
    for (char *rest = list; rest;) {
        char *pattern = strsep(&rest, ",");
        pattern += strspn(pattern, " ");
        if (*pattern)
            choose_regions(profile, pattern, exclusion.is_excluded);
    }
    free(list);
    lift_paths(profile, &exclusion);
    /* Excluded regions lose their self time and calls, because the findings would otherwise still
     * name them. */
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        if (exclusion.is_excluded[i]) {
            profile->regions.rows[i].stats.ns[TIME_SELF] = 0;
            profile->regions.rows[i].stats.count[COUNT_CALLS] = 0;
            stint_sections_remove(&profile->regions.rows[i].sections, follows_exclusion);
        }
    }
    return exclusion;
}

void exclusion_free(struct exclusion *exclusion)
{
    for (uint32_t i = 0; i < exclusion->paths.count; i++)
        stint_sections_free(exclusion->paths.rows[i].sections);
    free(exclusion->is_excluded);
    free(exclusion->paths.rows);
}
