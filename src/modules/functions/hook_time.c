/* Takes the time of the hooks out of each thread's paths when a snapshot is made. */
#include "modules/functions/hook_time.h"

#include <stdlib.h>

#include "modules/functions/naming.h"

/* These are sums over a path's children, of the time that they spent within the path. */
struct below {
    double hooks_ns;
    uint64_t firm_ns;  /* The time that the children certainly took. */
    uint64_t loose_ns; /* The further time that is only estimated. */
    uint64_t own_firm_ns;
};

static void correct(struct thread_figures *figures, struct below *below, double hooks_ns)
{
    uint64_t *ns = figures->ns;
    const uint64_t beside_parent = ns[TIME_TOTAL] - ns[TIME_SELF];
    const uint64_t corrected =
        stint_elapsed(hooks_ns < 0x1p63 ? (uint64_t)hooks_ns : INT64_MAX, ns[TIME_TOTAL]);
    const uint64_t total = stint_max(corrected, below->firm_ns);
    ns[TIME_IN_HOOKS] = stint_elapsed(total, ns[TIME_TOTAL]);
    ns[TIME_TOTAL] = total;
    ns[TIME_SELF] = stint_elapsed(beside_parent, total);
    below->own_firm_ns = figures->count[COUNT_UNTIMED_CALLS]
                             ? stint_min(below->firm_ns, ns[TIME_SELF])
                             : ns[TIME_SELF];
}

static void correct_upwards(const struct source *source, const struct tree *tree,
                            struct thread_snapshot *thread, struct below *all)
{
    const struct hook_costs *costs = &thread->hook_costs;
    for (uint32_t i = thread->path_count; i-- > 0;) {
        struct snapshot_path *path = &thread->paths[i];
        const struct extras *extras =
            stint_read_extras(source, tree, stint_table_get(source->arena, &tree->nodes, i));
        double own_ns = 0;    /* The cost of the path's own hooks. */
        double within_ns = 0; /* The part of that cost which the path's time includes. */
        if (extras)
            all[i].hooks_ns += (double)LOAD(extras->passive_hooks) * (double)costs->passive / 1000 +
                               (double)LOAD(extras->calibration_ns);
        if (stint_kind_of(&thread->regions[path->region])->is_address) {
            const double timed = (double)stint_timed_calls(path->figures.count);
            const double untimed = (double)path->figures.count[COUNT_UNTIMED_CALLS];
            within_ns = (timed + untimed) * (double)costs->within_timed / 1000;
            own_ns = (timed * (double)costs->timed + untimed * (double)costs->untimed) / 1000;
        }
        correct(&path->figures, &all[i], all[i].hooks_ns + within_ns);
        if (path->parent != NO_PARENT) {
            all[path->parent].hooks_ns += all[i].hooks_ns + own_ns;
            all[path->parent].firm_ns += all[i].own_firm_ns;
            all[path->parent].loose_ns += path->figures.ns[TIME_SELF] - all[i].own_firm_ns;
        }
    }
}

static void fit_downwards(struct thread_snapshot *thread, const struct below *all)
{
    for (uint32_t i = 0; i < thread->path_count; i++) {
        struct snapshot_path *path = &thread->paths[i];
        if (path->parent == NO_PARENT ||
            LOAD(thread->regions[thread->paths[path->parent].region].name->kind) == NAME_ANCHOR)
            continue;
        const struct below *siblings = &all[path->parent];
        const uint64_t room =
            thread->paths[path->parent].figures.ns[TIME_TOTAL] - siblings->firm_ns;
        if (siblings->loose_ns <= room)
            continue;
        uint64_t *ns = path->figures.ns;
        const uint64_t loose = ns[TIME_SELF] - all[i].own_firm_ns;
        const uint64_t excess = loose - (uint64_t)((stint_wide)loose * room / siblings->loose_ns);
        ns[TIME_TOTAL] -= excess;
        ns[TIME_SELF] -= excess;
    }
}

/* Afterwards no path's children have more time than the path itself. Where they would, estimates
 * are reduced in favour of the calls that were all timed. */
static bool take_out_hooks(const struct tree_reading *reading)
{
    struct thread_snapshot *thread = reading->thread;
    const struct hook_costs *costs = stint_hook_costs(reading->tree);
    thread->hook_costs = (struct hook_costs){LOAD(costs->untimed), LOAD(costs->timed),
                                             LOAD(costs->passive), LOAD(costs->within_timed)};
    bool has_functions = thread->hook_costs.passive != 0;
    for (uint32_t i = 0; i < thread->region_count; i++)
        has_functions |= stint_kind_of(&thread->regions[i])->is_address;
    if (!has_functions)
        return true;
    struct below *all = calloc(thread->path_count + 1, sizeof *all);
    if (!all)
        return false;
    correct_upwards(reading->source, reading->tree, thread, all);
    fit_downwards(thread, all);
    free(all);
    return true;
}

const struct reader stint_functions_reader = {.correct_paths = take_out_hooks,
                                              .name_addresses = stint_name_functions};
