/* Makes one rank's thread table from its snapshot. */
#include <stdlib.h>

#include "base/arrays.h"
#include "base/word_table.h"
#include "modules/openmp/spreads.h"
#include "modules/openmp/sums.h"
#include "modules/sites/sites.h"
#include "symbols/places.h"

enum { MOST_OF_A_KIND = 50, MOST_LEVELS_IN_PATH = 32 };

/* An item is a path of one thread, or a parallel region on it. Those with equal keys make one row
 * of the table. */
struct item {
    uint64_t key;
    uint32_t thread, path; /* The path may be NO_PARENT. */
    const struct spread *site;
};

struct candidate {
    struct item first;
    uint64_t weight;
};

struct maker {
    const struct snapshot *snapshot;
    struct word_table positions; /* It leads from a key to 1 + a position in a list. */
    struct candidate *candidates;
    size_t count;
    uint32_t threads; /* No thread from this number on has timed anything. */
    bool is_flat;     /* Without one tree, a region has other callers on a worker, so its paths are
                         added up. */
    struct spreads *table;
};

typedef bool item_visitor(struct maker *maker, struct item item);

static bool visit_sites(struct maker *maker, struct item item, const struct section_list *sections,
                        item_visitor *visit)
{
    const struct spreads *sites =
        stint_section_data(sections, &stint_openmp_sections[SITE_SPREADS]);
    bool ok = true;
    for (uint32_t i = 0; ok && sites && i < sites->count; i++) {
        const struct spread *site = &sites->all[i];
        const char *code = *site->name ? site->name : site->source;
        ok = visit(maker, (struct item){stint_mix(item.key, stint_hash(code, strlen(code))) | 1,
                                        item.thread, item.path, site});
    }
    return ok;
}

static bool visit_items(struct maker *maker, item_visitor *visit)
{
    const struct snapshot *snapshot = maker->snapshot;
    bool ok = visit_sites(maker, (struct item){.path = NO_PARENT}, snapshot->sections, visit);
    for (uint32_t t = 0; ok && t < snapshot->thread_count; t++) {
        const struct thread_snapshot *thread = &snapshot->threads[t];
        uint64_t *keys = calloc(thread->path_count + 1, sizeof *keys);
        ok = keys != NULL;
        for (uint32_t i = 0; ok && i < thread->path_count; i++) {
            const struct snapshot_path *path = &thread->paths[i];
            keys[i] =
                1 | stint_mix(path->parent == NO_PARENT || maker->is_flat ? 0 : keys[path->parent],
                              thread->regions[path->region].name->id);
            const struct item item = {keys[i], t, i, NULL};
            ok = visit(maker, item) && visit_sites(maker, item, path->sections, visit);
        }
        free(keys);
    }
    return ok;
}

static uint64_t time_of(const struct maker *maker, struct item item)
{
    return maker->snapshot->threads[item.thread].paths[item.path].figures.ns[TIME_TOTAL];
}

/* A row is for a path that a thread other than the first has entered, or for a parallel region that
 * had several threads. */
static bool consider(struct maker *maker, struct item item)
{
    if (item.site ? item.site->threads < 2 : item.thread == 0 || !time_of(maker, item))
        return true;
    uint64_t *position = stint_word_at(&maker->positions, item.key);
    if (position && !*position) {
        struct candidate *all = stint_with_room(maker->candidates, maker->count, sizeof *all);
        if (!all)
            return false;
        maker->candidates = all;
        all[maker->count] = (struct candidate){item, 0};
        *position = ++maker->count;
    }
    if (!position)
        return false;
    maker->candidates[*position - 1].weight +=
        item.site ? stint_elapsed(item.site->figures[SITE_USEFUL], item.site->figures[SITE_TOTAL])
                  : time_of(maker, item);
    if (!item.site)
        maker->threads = item.thread + 1;
    return true;
}

static int by_weight(const void *a, const void *b)
{
    const struct candidate *first = a;
    const struct candidate *second = b;
    if (first->weight != second->weight)
        return stint_order_of(second->weight, first->weight);
    return first->first.thread != second->first.thread
               ? stint_order_of(first->first.thread, second->first.thread)
               : stint_order_of(first->first.path, second->first.path);
}

/* Returns the names along a path with slashes between, from malloc, and sets the last of them. */
static char *path_text(const struct thread_snapshot *thread, uint32_t path, const char **last)
{
    const char *names[MOST_LEVELS_IN_PATH];
    size_t count = 0;
    size_t bytes = sizeof ".../";
    for (; path != NO_PARENT && count < COUNT_OF(names); path = thread->paths[path].parent) {
        names[count] = thread->regions[thread->paths[path].region].name->text;
        bytes += strlen(names[count++]) + 1;
    }
    *last = count ? names[0] : "";
    char *text = malloc(bytes);
    char *end = text ? stpcpy(text, path == NO_PARENT ? "" : ".../") : NULL;
    while (end && count-- > 0)
        end = stpcpy(stpcpy(end, names[count]), count ? "/" : "");
    return text;
}

/* The texts are those of an address's name, or empty. */
static const struct code_place *place_of(const char *file, const char *numbers)
{
    struct address address;
    return stint_address_read(file, numbers, &address) ? stint_place_of(&address) : NULL;
}

static bool add_row(struct maker *maker, struct item item)
{
    const char *name = NULL;
    struct spread row = {path_text(&maker->snapshot->threads[item.thread], item.path, &name),
                         .threads = item.site ? 0 : maker->threads};
    row.name = (char *)name;
    if (row.path && maker->is_flat)
        memcpy(row.path, name, strlen(name) + 1);
    if (item.site) {
        const struct code_place *body = place_of(item.site->path, item.site->name);
        const struct code_place *caller = place_of(item.site->function, item.site->source);
        const struct code_place *place = stint_better_place(body, caller);
        const struct code_frame unknown = {"(unknown code)", "", ""};
        const struct code_frame *frame = place ? &place->frames[0] : &unknown;
        frame = place && place != body ? stint_innermost_frame(place) : frame;
        row.function = (char *)frame->function;
        row.source = (char *)frame->source;
    }
    uint64_t *position = stint_word_at(&maker->positions, item.key);
    const bool ok = row.path && position && stint_spreads_add(maker->table, &row);
    if (ok)
        *position = maker->table->count;
    free(row.path);
    return ok;
}

static bool choose_rows(struct maker *maker)
{
    uint32_t chosen[2] = {0, 0};
    bool ok = true;
    qsort(maker->candidates, maker->count, sizeof *maker->candidates, by_weight);
    stint_word_table_release(&maker->positions);
    for (size_t i = 0; ok && i < maker->count; i++)
        if (chosen[maker->candidates[i].first.site != NULL]++ < MOST_OF_A_KIND)
            ok = add_row(maker, maker->candidates[i].first);
    return ok;
}

static bool fill_in(struct maker *maker, struct item item)
{
    const uint64_t position = stint_word_get(&maker->positions, item.key);
    struct spread *row = position ? &maker->table->all[position - 1] : NULL;
    if (row && !item.site && item.thread < row->threads)
        row->ns[item.thread] += time_of(maker, item);
    if (!row || !item.site)
        return true;
    if (row->threads < item.site->threads) {
        uint64_t *ns = realloc(row->ns, item.site->threads * sizeof *ns);
        if (!ns)
            return false;
        for (row->ns = ns; row->threads < item.site->threads; row->threads++)
            ns[row->threads] = 0;
    }
    for (uint32_t t = 0; t < item.site->threads; t++)
        row->ns[t] += item.site->ns[t];
    for (int i = 0; i < SITE_FIGURES; i++)
        row->figures[i] += item.site->figures[i];
    return true;
}

static void weigh(struct spreads *table, const struct snapshot *snapshot)
{
    const struct team_sums sums = stint_team_sums_of_rank(snapshot, table->rank);
    table->lost_ns =
        stint_elapsed((uint64_t)sums.ns[PATH_LOST_TO_MPI], (uint64_t)sums.ns[PATH_LOST]);
    for (uint32_t i = 0; i < table->count; i++) {
        const struct extent extent = stint_extent_of(&table->all[i]);
        table->uneven_ns = stint_max(table->uneven_ns, extent.most - extent.mean);
    }
}

bool stint_thread_table_make(const struct section_holder *holder, const void *own, void **data)
{
    (void)own;
    const struct snapshot *snapshot = holder->snapshot;
    if (holder->path || holder->region ||
        (snapshot->thread_count < 2 && !stint_team_sums(snapshot->sections)))
        return true;
    struct maker maker = {.snapshot = snapshot, .is_flat = !stint_team_sums(snapshot->sections)};
    bool ok = visit_items(&maker, consider);
    if (ok && maker.count) {
        maker.table = calloc(1, sizeof *maker.table);
        ok = maker.table && choose_rows(&maker) && visit_items(&maker, fill_in);
    }
    if (ok && maker.table) {
        maker.table->rank = holder->where.rank;
        weigh(maker.table, snapshot);
        *data = maker.table;
    } else {
        stint_spreads_release(maker.table);
    }
    stint_word_table_release(&maker.positions);
    free(maker.candidates);
    return ok;
}
