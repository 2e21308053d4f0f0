/* Reads the records of teams into a snapshot, and checks them in a raw file. */
#include <stdlib.h>

#include "core/clock.h"
#include "core/names.h"
#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "modules/sites/sites.h"
#include "profile/reader.h"

enum { MOST_THREADS_IN_FILE = 1 << 16 };

/* This is a tree's outermost team, if that is running. Its time so far counts as useful. */
struct open_team {
    const struct team_site *site;
    uint64_t ns;
    uint32_t size, nodes_before;
};

struct reading {
    const struct source *source;
    struct open_team open;
    uint32_t widest_team;
};

/* This is worked out for each path of a tree. */
struct derived {
    struct team_sums sums;
    uint64_t mpi_outside_ns;
    bool is_inside, holds_open_team;
};

static struct reading begin_reading(const struct source *source, const struct tree *tree)
{
    const struct tree_teams *teams = stint_tree_teams(tree);
    struct reading reading = {source, .widest_team = LOAD(teams->widest_team)};
    const stint_ref site = source->now ? ACQUIRE(teams->open_site) : 0;
    if (site) {
        const uint64_t ticks = stint_elapsed(LOAD(teams->open_since), source->now(source).ticks);
        reading.open = (struct open_team){stint_resolve(source->arena, site),
                                          stint_ticks_to_ns(ticks, source->tick_scale),
                                          LOAD(teams->open_size), LOAD(teams->nodes_before_open)};
    }
    reading.widest_team = (uint32_t)stint_max(1, stint_max(reading.widest_team, reading.open.size));
    return reading;
}

static uint64_t ns_of(const struct reading *reading, const uint64_t *ticks)
{
    return stint_ticks_to_ns(LOAD(*ticks), reading->source->tick_scale);
}

static bool add_to_sites_view(const struct name *body, const struct name *caller,
                              const uint64_t *figures, struct section_list **sections)
{
    const struct new_site site = {.call = "omp parallel",
                                  .callers = {body ? body : caller, body ? caller : NULL},
                                  .figures = {.calls = figures[SITE_CALLS],
                                              .total_ns = figures[SITE_TOTAL],
                                              .wait_ns = figures[SITE_WAIT],
                                              .threads = figures[SITE_THREADS],
                                              .useful_ns = figures[SITE_USEFUL]}};
    return stint_sites_add(sections, &site, 1);
}

static bool read_site(const struct reading *reading, const struct team_site *site,
                      struct spreads *list, struct section_list **sections)
{
    const struct arena arena = reading->source->arena;
    const struct name *body = stint_resolve(arena, site->body);
    const struct name *caller = stint_resolve(arena, site->caller);
    struct spread spread = {body ? (char *)body->text : NULL,
                            body ? (char *)stint_name_more(body) : NULL,
                            caller ? (char *)caller->text : NULL,
                            .source = caller ? (char *)stint_name_more(caller) : NULL};
    spread.threads = ACQUIRE(site->member_count);
    spread.ns = stint_resolve(arena, ACQUIRE(site->members));
    for (int i = 0; i < SITE_FIGURES; i++)
        spread.figures[i] =
            i < FIRST_SITE_TIME ? LOAD(site->figures[i]) : ns_of(reading, &site->figures[i]);
    if (site == reading->open.site) {
        spread.figures[SITE_CALLS]++;
        spread.figures[SITE_THREADS] += reading->open.size;
        spread.figures[SITE_TOTAL] += reading->open.size * reading->open.ns;
        spread.figures[SITE_USEFUL] += reading->open.size * reading->open.ns;
    }
    if (!spread.figures[SITE_CALLS])
        return true;
    const struct spread *added = stint_spreads_add(list, &spread);
    for (uint32_t t = 0; added && t < added->threads; t++)
        added->ns[t] = ns_of(reading, &added->ns[t]);
    return added && add_to_sites_view(body, caller, spread.figures, sections);
}

static void add_open_team(const struct reading *reading, struct derived *path)
{
    const struct open_team *open = &reading->open;
    path->holds_open_team = true;
    path->sums.ns[open->size > 1 ? PATH_PARALLEL : PATH_SERIAL] += open->ns;
    path->sums.ns[PATH_TEAMS] += open->size > 1 ? open->size * open->ns : 0;
    path->sums.ns[PATH_USEFUL] += open->size > 1 ? open->size * open->ns : 0;
}

/* Gives a path its own figures and its parallel regions. */
static bool read_path(const struct reading *reading, const struct team_path *record,
                      struct derived *path, struct section_list **sections)
{
    const struct arena arena = reading->source->arena;
    stint_wide *ns = path->sums.ns;
    for (int i = 0; i < RECORDED_FIGURES; i++)
        ns[i] = ns_of(reading, &record->figures[i]);
    path->is_inside |= LOAD(record->is_inside) != 0;
    struct spreads *list = calloc(1, sizeof *list);
    bool ok = list != NULL;
    for (const struct team_site *site = stint_resolve(arena, ACQUIRE(record->newest_site));
         ok && site; site = stint_resolve(arena, site->older_site)) {
        ok = read_site(reading, site, list, sections);
        if (site == reading->open.site)
            add_open_team(reading, path);
    }
    /* Where no team has more, a team of one thread shows what more threads could share. */
    for (int i = PATH_PARALLEL; reading->widest_team == 1 && i <= PATH_USEFUL; i++)
        ns[i] += ns[PATH_SERIAL];
    ns[PATH_SERIAL] = 0;
    ok = ok &&
         (!list->count || stint_section_add(sections, &stint_openmp_sections[SITE_SPREADS], list));
    stint_spreads_release(list);
    return ok;
}

static const struct team_path *top_level_of(const struct source *source, const struct tree *tree)
{
    return LOAD(source->header->reset_at) > ACQUIRE(tree->resets_applied)
               ? NULL
               : stint_resolve(source->arena, ACQUIRE(stint_tree_teams(tree)->top_level));
}

static bool has_forked(const struct tree *tree)
{
    return LOAD(stint_tree_teams(tree)->has_sites);
}

/* The run has the teams that were forked outside any region. */
static bool read_process(const struct source *source, struct snapshot *snapshot)
{
    bool ok = true;
    for (uint32_t t = 0; ok && t < snapshot->thread_count; t++) {
        const struct tree *tree = source->checked
                                      ? source->checked[t].tree
                                      : stint_table_get(source->arena, &source->header->trees, t);
        if (!tree || !has_forked(tree))
            continue;
        const struct reading reading = begin_reading(source, tree);
        const struct team_path *record = top_level_of(source, tree);
        struct derived top = {.sums.widest_team = t == 0 ? reading.widest_team : 0};
        ok = (!record || read_path(&reading, record, &top, &snapshot->sections)) &&
             stint_section_add(&snapshot->sections, &stint_openmp_sections[TEAM_SUMS], &top.sums);
    }
    return ok;
}

static bool is_open_at_top_level(const struct reading *reading, const struct tree *tree)
{
    const struct arena arena = reading->source->arena;
    const struct team_path *record = top_level_of(reading->source, tree);
    const struct team_site *site =
        record ? stint_resolve(arena, ACQUIRE(record->newest_site)) : NULL;
    while (site && site != reading->open.site)
        site = stint_resolve(arena, site->older_site);
    return site != NULL;
}

static bool read_paths(const struct tree_reading *whole, const struct reading *reading,
                       struct derived *all)
{
    const struct derived top = {.holds_open_team = is_open_at_top_level(reading, whole->tree)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < whole->node_count; i++) {
        struct snapshot_path *path = &whole->thread->paths[i];
        const struct derived *parent = path->parent == NO_PARENT ? &top : &all[path->parent];
        const struct team_path *record = stint_read_record(whole, i, SLOT_OF_openmp);
        all[i].is_inside =
            parent->is_inside || (parent->holds_open_team && i >= reading->open.nodes_before);
        ok = !record || read_path(reading, record, &all[i], &path->sections);
    }
    return ok;
}

static void add_up(const struct thread_snapshot *thread, uint32_t count, struct derived *all)
{
    for (uint32_t i = count; i-- > 0;) {
        const struct snapshot_path *path = &thread->paths[i];
        if (stint_kind_of(&thread->regions[path->region])->is_mpi)
            all[i].mpi_outside_ns = all[i].is_inside ? 0 : path->figures.ns[TIME_TOTAL];
        if (path->parent == NO_PARENT)
            continue;
        struct derived *parent = &all[path->parent];
        for (int figure = 0; figure < RECORDED_FIGURES; figure++)
            parent->sums.ns[figure] += all[i].sums.ns[figure];
        parent->mpi_outside_ns += all[i].mpi_outside_ns;
        if (LOAD(thread->regions[thread->paths[path->parent].region].name->kind) == NAME_ANCHOR)
            parent->sums.ns[PATH_WORKERS_IN_MPI] += path->figures.ns[TIME_IN_MPI];
    }
}

/* A path that runs both within teams and outside them counts as it first ran. So its serial time is
 * held to that of its parent, which is exact. */
static void find_serial_times(const struct thread_snapshot *thread, uint32_t count,
                              uint32_t threads, struct derived *all)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct snapshot_path *path = &thread->paths[i];
        stint_wide *ns = all[i].sums.ns;
        if (all[i].is_inside)
            continue;
        const uint64_t outside =
            stint_elapsed((uint64_t)ns[PATH_PARALLEL], path->figures.ns[TIME_TOTAL]);
        const uint64_t in_mpi = stint_min(all[i].mpi_outside_ns, outside);
        ns[PATH_SERIAL] = outside - in_mpi;
        if (path->parent != NO_PARENT && ns[PATH_SERIAL] > all[path->parent].sums.ns[PATH_SERIAL])
            ns[PATH_SERIAL] = all[path->parent].sums.ns[PATH_SERIAL];
        const stint_wide if_all_teams_were_full = threads * ns[PATH_PARALLEL];
        ns[PATH_IDLE_IN_MPI] = (stint_wide)(threads - 1) * in_mpi;
        ns[PATH_IDLE] =
            (threads - 1) * ns[PATH_SERIAL] + ns[PATH_IDLE_IN_MPI] +
            (if_all_teams_were_full > ns[PATH_TEAMS] ? if_all_teams_were_full - ns[PATH_TEAMS] : 0);
        ns[PATH_LOST_TO_MPI] = (stint_wide)stint_elapsed(in_mpi, path->figures.ns[TIME_IN_MPI]) *
                               (threads - 1) / threads;
    }
}

static bool attach_sums(struct thread_snapshot *thread, uint32_t count, const struct derived *all)
{
    const struct section *section = &stint_openmp_sections[TEAM_SUMS];
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        struct snapshot_path *path = &thread->paths[i];
        bool has_any = false;
        for (int figure = 0; figure < PATH_FIGURES; figure++)
            has_any |= all[i].sums.ns[figure] != 0;
        ok = !has_any ||
             (stint_section_add(&path->sections, section, &all[i].sums) &&
              stint_section_add(&thread->regions[path->region].sections, section, &all[i].sums));
    }
    return ok;
}

/* Returns the name of the anchors that stand for a path, or null. An anchor stands for itself. */
static const struct name *anchor_of(const struct tree_reading *whole, uint32_t path)
{
    const struct team_path *record = stint_read_record(whole, path, SLOT_OF_openmp);
    const struct name *name =
        record ? stint_resolve(whole->source->arena, ACQUIRE(record->anchor)) : NULL;
    return name == whole->thread->regions[whole->thread->paths[path].region].name ? NULL : name;
}

/* Marks each path that has forked, as profile/graft.h wants it. */
static bool mark_forking_paths(const struct tree_reading *whole)
{
    size_t count = 0;
    for (uint32_t i = 0; i < whole->node_count; i++)
        count += anchor_of(whole, i) != NULL;
    if (count == 0)
        return true;
    struct builder builder;
    const bool ok = stint_builder_open(&builder, whole->thread, count);
    for (uint32_t i = 0; ok && count > 0 && i < whole->node_count; i++) {
        const struct name *anchor = anchor_of(whole, i);
        if (anchor)
            stint_builder_path(&builder, i, stint_builder_region(&builder, anchor));
        count -= anchor != NULL;
    }
    stint_builder_close(&builder);
    return ok;
}

/* Only thread 0 has serial time. Another thread that forks may well be asleep in between. */
static bool add_to_rows(const struct tree_reading *whole)
{
    if (!stint_team_sums(whole->snapshot->sections))
        return true;
    const struct reading reading = begin_reading(whole->source, whole->tree);
    struct derived *all = calloc(whole->node_count + 1, sizeof *all);
    bool ok = all && read_paths(whole, &reading, all);
    if (ok)
        add_up(whole->thread, whole->node_count, all);
    if (ok && whole->thread == whole->snapshot->threads && has_forked(whole->tree))
        find_serial_times(whole->thread, whole->node_count, reading.widest_team, all);
    ok = ok && attach_sums(whole->thread, whole->node_count, all) && mark_forking_paths(whole);
    free(all);
    return ok;
}

static bool is_name_or_none(const struct raw_copy *copy, stint_ref ref)
{
    return !ref || stint_copy_has_name(copy, ref);
}

static bool is_sound_record(struct raw_copy *copy, stint_ref ref)
{
    const struct team_path *path = stint_copy_record(copy, ref, sizeof *path);
    if (!path || !is_name_or_none(copy, path->anchor))
        return !ref;
    for (stint_ref next = path->newest_site; next;) {
        const struct team_site *site = stint_copy_record(copy, next, sizeof *site);
        if (!site || !stint_copy_spend(copy) || !is_name_or_none(copy, site->body) ||
            !is_name_or_none(copy, site->caller) ||
            (site->members
                 ? !stint_copy_record(copy, site->members, site->member_count * sizeof(uint64_t))
                 : site->member_count != 0))
            return false;
        /* The members cost as much to read as the records that would fill their room. */
        for (uint32_t bytes = CACHE_LINE; bytes < site->member_count * sizeof(uint64_t);
             bytes += CACHE_LINE)
            if (!stint_copy_spend(copy))
                return false;
        next = site->older_site;
    }
    return true;
}

static bool is_sound_tree(struct raw_copy *copy, const struct tree *tree)
{
    const struct tree_teams *teams = stint_tree_teams(tree);
    return is_sound_record(copy, teams->top_level) && teams->open_size <= MOST_THREADS_IN_FILE &&
           (!teams->open_site ||
            stint_copy_record(copy, teams->open_site, sizeof(struct team_site)));
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    (void)tree;
    return is_sound_record(copy, stint_copy_node_record(copy, node, SLOT_OF_openmp));
}

const struct reader stint_openmp_reader = {
    .read_process = read_process,
    .add_to_rows = add_to_rows,
    .is_sound_tree = is_sound_tree,
    .is_sound_path = is_sound_path,
};
