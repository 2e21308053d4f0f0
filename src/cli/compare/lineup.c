/* This file lines up runs, and works out each row's work, waiting and own time. */
#include "cli/compare/lineup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/text.h"
#include "format/demangle.h"
#include "modules/steps/series.h"
#include "profile/notes.h"
#include "profile/shares.h"

enum { CALLERS_SHOWN = 7, MOST_LEVELS_IN_PATH = 256 };

/* This holds what is worked out for a path or a region beyond its own figures. */
struct derived {
    /* These are the waits at or below it that the profile does not count as time in MPI. */
    double most_waiting_ns, least_waiting_ns;
    double start_up_ns;
    double work_ns, own_ns, hidden_ns;
    uint64_t hash;
    size_t entry;

    /* Only regions have the rest. Workers are the threads other than the first. */
    enum role role;
    double first_thread_ns;   /* The work in the first thread's paths. */
    double top_of_workers_ns; /* The work as a worker's outermost region. */
    double own_on_workers_ns;
    const struct row *first_path;
};

struct measuring {
    const struct profile *profile;
    struct derived *paths, *regions;
};

bool lacks_paths(const struct profile *profile)
{
    return stint_notes_get(profile, NOTE_RUN, SHAPE_NOTE) != NULL;
}

static enum role role_of(const struct profile *profile, const struct row *region)
{
    const char *name = stint_profile_text(profile, region->name);
    if (region->kind == NAME_IMPLICIT_ROOT)
        return ROLE_ROOT;
    if (stint_kind(region->kind)->is_mpi)
        return stint_begins_with(name, "MPI_Init") ? ROLE_START_UP : ROLE_WAIT;
    const bool is_leaf = region->stats.ns[TIME_SELF] == region->stats.ns[TIME_TOTAL];
    const bool is_named_so = strcasestr(name, "barrier") || strcasestr(name, "wait") ||
                             strncasecmp(name, "sync_", strlen("sync_")) == 0;
    return region->kind == NAME_REGION && is_leaf && is_named_so ? ROLE_WAIT : ROLE_WORK;
}

static double extreme_ns(const struct row *row, enum extreme kind)
{
    return row->stats.ranks ? (double)row->stats.extreme[kind].value : 0;
}

static double least_ns(const struct row *row, const struct row *region)
{
    return extreme_ns(row, stint_kind(region->kind)->is_mpi ? FASTEST_RANK : FASTEST_THREAD);
}

/* Returns the time of a row that has no wall time. */
static double device_ns(const struct profile *profile, const struct row *row,
                        const struct row *region)
{
    const char *metric = stint_kind(region->kind)->time_metric;
    const struct merged_tally *tally =
        metric ? stint_row_tally(profile, row, stint_profile_column(profile, metric)) : NULL;
    return tally ? (double)tally->highest.value : 0;
}

/* Without the wrappers a profile does not say how long each rank waited. The slowest waited no more
 * than the most, and the one that waited least was no faster than the fastest. */
static double work_of(const struct row *row, const struct derived *below)
{
    if (row->stats.ns[TIME_IN_MPI])
        return fmax(0, extreme_ns(row, BUSIEST) - below->most_waiting_ns);
    return fmax(0, fmax(extreme_ns(row, SLOWEST) - below->most_waiting_ns,
                        extreme_ns(row, FASTEST_THREAD) - below->least_waiting_ns));
}

static bool is_on_worker(const struct row *row)
{
    return row->stats.first_seen.thread != 0;
}

static void find_work(const struct measuring *measuring)
{
    const struct profile *profile = measuring->profile;
    for (uint32_t i = profile->paths.count; i-- > 0;) {
        const struct row *row = &profile->paths.rows[i];
        const struct row *region = &profile->regions.rows[row->region];
        const enum role role = measuring->regions[row->region].role;
        struct derived *path = &measuring->paths[i];
        if (role == ROLE_START_UP)
            path->start_up_ns = (double)stint_stats_mean_ns(&row->stats);
        if (!stint_kind(region->kind)->has_wall_time) {
            path->work_ns = device_ns(profile, row, region);
        } else if (role == ROLE_WORK || role == ROLE_ROOT) {
            path->work_ns = work_of(row, path);
        } else if (!row->stats.ns[TIME_IN_MPI]) {
            path->most_waiting_ns = extreme_ns(row, SLOWEST);
            path->least_waiting_ns = least_ns(row, region);
        }
        if (!is_on_worker(row))
            measuring->regions[row->region].first_thread_ns += path->work_ns;
        if (row->parent != NO_PARENT) {
            struct derived *parent = &measuring->paths[row->parent];
            parent->most_waiting_ns += path->most_waiting_ns;
            parent->least_waiting_ns += path->least_waiting_ns;
            parent->start_up_ns += path->start_up_ns;
        } else if (is_on_worker(row)) {
            measuring->regions[row->region].top_of_workers_ns = path->work_ns;
        }
    }
}

/* Where only other threads enter a region, the first thread spends that time in some region of its
 * own, waiting to join them. It is the one with the most time of its own, if that is as long. */
static void discount_joining(const struct measuring *measuring)
{
    const struct profile *profile = measuring->profile;
    double workers_ns = 0;
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (is_on_worker(&profile->regions.rows[i]))
            workers_ns = fmax(workers_ns, measuring->regions[i].top_of_workers_ns);
    struct derived *joining = NULL;
    for (uint32_t i = 0; i < profile->paths.count; i++)
        if (!is_on_worker(&profile->paths.rows[i]) &&
            (!joining || measuring->paths[i].own_ns > joining->own_ns))
            joining = &measuring->paths[i];
    if (joining && joining->own_ns >= 0.9 * workers_ns)
        joining->own_ns -= workers_ns;
}

static void find_own_times(const struct measuring *measuring)
{
    const struct profile *profile = measuring->profile;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *row = &profile->paths.rows[i];
        struct derived *path = &measuring->paths[i];
        path->own_ns = path->work_ns;
        path->hidden_ns = INFINITY;
        if (row->parent == NO_PARENT ||
            !stint_kind(profile->regions.rows[row->region].kind)->has_wall_time)
            continue;
        const struct merged_stats *caller = &profile->paths.rows[row->parent].stats;
        struct derived *parent = &measuring->paths[row->parent];
        path->hidden_ns = stint_per_rank(caller, stint_part_over_ranks(caller, TIME_SELF)) +
                          (caller->count[COUNT_UNTIMED_CALLS] ? parent->hidden_ns : 0);
        /* The thread that opens a parallel loop waits for the slowest of the workers. */
        const struct derived *region = &measuring->regions[row->region];
        const bool waits = !is_on_worker(row) && path->work_ns > 0 &&
                           region->top_of_workers_ns > region->first_thread_ns;
        parent->own_ns -=
            path->work_ns * (waits ? region->top_of_workers_ns / region->first_thread_ns : 1);
    }
    discount_joining(measuring);
}

static void sum_up_regions(const struct measuring *measuring)
{
    const struct profile *profile = measuring->profile;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *row = &profile->paths.rows[i];
        const struct derived *path = &measuring->paths[i];
        struct derived *region = &measuring->regions[row->region];
        region->first_path = region->first_path ? region->first_path : row;
        region->most_waiting_ns += path->most_waiting_ns;
        region->least_waiting_ns += path->least_waiting_ns;
        region->hidden_ns += path->hidden_ns;
        *(is_on_worker(row) ? &region->own_on_workers_ns : &region->own_ns) += path->own_ns;
    }
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        struct derived *region = &measuring->regions[i];
        if (region->role == ROLE_WORK || region->role == ROLE_ROOT)
            region->work_ns = !stint_kind(row->kind)->has_wall_time ? device_ns(profile, row, row)
                                                                    : work_of(row, region);
        region->own_ns = fmin(region->work_ns, fmax(region->own_ns, region->own_on_workers_ns));
    }
}

static size_t add_entry(struct lineup *lineup, const char *name, size_t parent, enum role role)
{
    lineup->entries = grow(lineup->entries, lineup->count, sizeof *lineup->entries);
    lineup->entries[lineup->count] =
        (struct entry){.name = text_of("%s", name), .parent = parent, .role = role};
    return lineup->count++;
}

/* Finds or adds a row's entry. Only some of the runs may have an implicit root, so its children go
 * under its parent. */
static size_t find_entry(struct lineup *lineup, const char *name, enum role role,
                         const struct derived *above, struct derived *own)
{
    const uint64_t hash =
        stint_mix(lineup->is_flat ? 0 : above->hash, stint_hash(name, strlen(name)));
    uint64_t *number = stint_word_at(&lineup->index, hash | 1);
    need_memory(number != NULL);
    if (!*number)
        *number = add_entry(lineup, name, above->entry, role);
    own->hash = role == ROLE_ROOT ? above->hash : hash;
    own->entry = role == ROLE_ROOT ? above->entry : *number;
    return *number;
}

static void add_measure(const struct profile *profile, const struct row *row,
                        const struct row *region, const struct derived *derived,
                        struct measure *measure)
{
    measure->row = row;
    measure->series = stint_series_of(region);
    if (region->stats.ns[TIME_TOTAL])
        measure->series_share +=
            (double)row->stats.ns[TIME_TOTAL] / (double)region->stats.ns[TIME_TOTAL];
    measure->total_ns += !stint_kind(region->kind)->has_wall_time ? device_ns(profile, row, region)
                                                                  : extreme_ns(row, SLOWEST);
    measure->least_ns += least_ns(row, region);
    measure->work_ns += derived->work_ns;
    measure->own_ns += derived->own_ns;
    measure->hidden_ns += derived->hidden_ns;
}

/* Outermost regions may be slowest on different ranks, so their maxima do not add up to the run. */
static struct measure measure_whole(const struct measuring *measuring)
{
    const struct profile *profile = measuring->profile;
    const bool has_tree = !stint_has_shape(profile, "summary");
    double mean_ns = stint_whole_ns(profile) / (double)profile->total[TOTAL_RANKS];
    double longest_ns = 0;
    double summed_work_ns = 0;
    double longest_work_ns = 0;
    double least_waiting_ns = 0;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct row *row = &profile->paths.rows[i];
        const struct derived *path = &measuring->paths[i];
        if (row->parent != NO_PARENT ||
            !stint_kind(profile->regions.rows[row->region].kind)->has_wall_time)
            continue;
        longest_ns = fmax(longest_ns, extreme_ns(row, SLOWEST) - path->start_up_ns);
        longest_work_ns = fmax(longest_work_ns, path->work_ns);
        least_waiting_ns += path->least_waiting_ns;
        if (has_tree && !is_on_worker(row)) {
            mean_ns -= path->start_up_ns;
            summed_work_ns += path->work_ns;
        }
    }
    const double total_ns = fmax(mean_ns, longest_ns);
    const double work_ns =
        has_tree ? fmax(summed_work_ns, longest_work_ns) : total_ns - least_waiting_ns;
    return (struct measure){.series = stint_steps_of(profile),
                            .series_share = 1,
                            .total_ns = total_ns,
                            .work_ns = fmax(0, fmin(work_ns, total_ns))};
}

struct measured_run lineup_measure(struct lineup *lineup, const struct profile *profile)
{
    static const struct derived top = {.entry = WHOLE_RUN};
    const struct measuring measuring = {profile,
                                        allocate(profile->paths.count, sizeof(struct derived)),
                                        allocate(profile->regions.count, sizeof(struct derived))};
    for (uint32_t i = 0; i < profile->regions.count; i++)
        measuring.regions[i].role = role_of(profile, &profile->regions.rows[i]);
    find_work(&measuring);
    find_own_times(&measuring);
    sum_up_regions(&measuring);
    if (lineup->count == 0)
        add_entry(lineup, "(whole run)", WHOLE_RUN, ROLE_WORK);

    const struct rows *rows = lineup->is_flat ? &profile->regions : &profile->paths;
    struct derived *all = lineup->is_flat ? measuring.regions : measuring.paths;
    struct measure *measures = allocate(lineup->count + rows->count, sizeof *measures);
    measures[WHOLE_RUN] = measure_whole(&measuring);
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->rows[i];
        const struct row *region = lineup->is_flat ? row : &profile->regions.rows[row->region];
        const struct row *path = lineup->is_flat ? all[i].first_path : row;
        const struct derived *above = &top;
        if (path && path->parent != NO_PARENT)
            above = &all[lineup->is_flat ? profile->paths.rows[path->parent].region : path->parent];
        const size_t entry =
            find_entry(lineup, stint_profile_text(profile, region->name),
                       measuring.regions[region - profile->regions.rows].role, above, &all[i]);
        lineup->entries[entry].is_function |= stint_kind(region->kind)->is_function;
        if (row->stats.ranks)
            add_measure(profile, row, region, &all[i], &measures[entry]);
    }
    free(measuring.paths);
    free(measuring.regions);
    return (struct measured_run){measures, lineup->count};
}

void lineup_free(struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->count; i++)
        free(lineup->entries[i].name);
    free(lineup->entries);
    stint_word_table_release(&lineup->index);
}

const struct measure *measure_of(const struct measured_run *measures, size_t entry)
{
    static const struct measure absent;
    return entry < measures->count ? &measures->all[entry] : &absent;
}

double judged_ns(const struct lineup *lineup, const struct measured_run *measures, size_t entry)
{
    const enum role role = lineup->entries[entry].role;
    const struct measure *measure = measure_of(measures, entry);
    return entry == WHOLE_RUN || role == ROLE_WAIT || role == ROLE_START_UP ? measure->total_ns
                                                                            : measure->work_ns;
}

double communication_ns(const struct measured_run *measures)
{
    return measures->all[WHOLE_RUN].total_ns - measures->all[WHOLE_RUN].work_ns;
}

char *short_name_of(const struct lineup *lineup, size_t entry)
{
    const struct entry *about = &lineup->entries[entry];
    const struct name_parts parts = stint_name_parts(about->name);
    return text_of("%s", about->is_function && *parts.brief ? parts.brief : about->name);
}

/* The innermost name comes first, since a terminal cuts the end. */
char *name_with_callers(const struct lineup *lineup, size_t entry)
{
    char *name = short_name_of(lineup, entry);
    for (int level = 0; !lineup->is_flat && level <= CALLERS_SHOWN; level++) {
        entry = lineup->entries[entry].parent;
        if (entry == WHOLE_RUN)
            break;
        append_text(&name, " < ",
                    level < CALLERS_SHOWN ? short_name_of(lineup, entry) : text_of("..."));
    }
    return name;
}

char *path_of(const struct lineup *lineup, size_t entry)
{
    char *path = text_of("%s", lineup->entries[entry].name);
    for (int level = 2; !lineup->is_flat && level <= MOST_LEVELS_IN_PATH; level++) {
        entry = lineup->entries[entry].parent;
        if (entry == WHOLE_RUN)
            break;
        const bool is_cut =
            level == MOST_LEVELS_IN_PATH && lineup->entries[entry].parent != WHOLE_RUN;
        char *longer = text_of("%s/%s", is_cut ? "..." : lineup->entries[entry].name, path);
        free(path);
        path = longer;
    }
    return path;
}
