/* This file reads figures out of a tree that its thread may be changing. It copies a node until the
 * node's sequence count holds still. */
#include "profile/snapshot.h"

#include <time.h>

#include "core/clock.h"

/* A thread that was descheduled in the middle of a change needs time to finish it, but a dead one
 * never will. */
enum { QUICK_ATTEMPTS = 200, ALL_ATTEMPTS = 600, PAUSE_NS = 50000 };

/* This is a private copy of everything that a node's sequence count guards. */
struct copy {
    uint64_t state, started, total, shortest, longest, reentries;
    uint32_t gap, countdown;
    bool is_function;
    struct extras extras;
    struct instant now;
};

static bool try_copy(const struct source *source, const struct region *region,
                     const struct node *node, struct copy *copy)
{
    *copy = (struct copy){.state = ACQUIRE(node->state)};
    copy->started = LOAD(node->started);
    copy->total = LOAD(node->total);
    copy->shortest = LOAD(node->shortest);
    copy->longest = ACQUIRE(node->longest);
    copy->reentries = LOAD(region->reentries);
    const struct name *name = stint_resolve(source->arena, region->name);
    copy->is_function = stint_kind(LOAD(name->kind))->is_address;
    if (copy->is_function) {
        copy->gap = LOAD(node->gap);
        copy->countdown = LOAD(node->countdown);
    }
    const uint64_t *words = stint_resolve(source->arena, ACQUIRE(node->extras));
    for (size_t i = 0; words && i < offsetof(struct extras, metered) / sizeof *words; i++)
        ((uint64_t *)&copy->extras)[i] = ACQUIRE(words[i]);
    /* The clock is read before the sequence count is checked, so that the node was still open at
     * that moment. */
    if (source->now && stint_phase(copy->state) == PHASE_OPEN)
        copy->now = source->now(source);
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return stint_phase(copy->state) != PHASE_CHANGING && LOAD(node->state) == copy->state;
}

static bool copy_node(const struct source *source, const struct region *region,
                      const struct node *node, struct copy *copy)
{
    const struct timespec pause = {0, PAUSE_NS};
    for (int attempt = 0; attempt < ALL_ATTEMPTS; attempt++) {
        if (try_copy(source, region, node, copy))
            return true;
        if (source->checked)
            return false;
        if (attempt >= QUICK_ATTEMPTS)
            nanosleep(&pause, NULL);
    }
    return false;
}

/* Adds the open interval up to `end` to the copy, and returns its ticks. */
static uint64_t extend_to(struct copy *copy, struct instant end)
{
    struct extras *extras = &copy->extras;
    const uint64_t ticks = copy->started == UNTIMED ? 0 : stint_elapsed(copy->started, end.ticks);
    copy->total += ticks;
    extras->cpu_ns.user += stint_elapsed(extras->cpu_ns.user_at_start, end.cpu_user_ns);
    extras->cpu_ns.system += stint_elapsed(extras->cpu_ns.system_at_start, end.cpu_system_ns);
    return ticks;
}

/* As far as this reading knows, the region's stop was missed, so it ended with its parent. */
static void end_with_parent(struct copy *copy)
{
    const uint64_t ticks = extend_to(copy, copy->extras.detached);
    copy->shortest = stint_min(copy->shortest, ticks);
    copy->longest = stint_max(copy->longest, ticks);
    copy->extras.recursive_calls += copy->reentries;
    copy->extras.missed_stops += 1 + copy->reentries;
    copy->state = (copy->state / ONE_CALL + 1 + copy->reentries) * ONE_CALL;
}

static struct thread_figures figures_of(const struct copy *copy, uint64_t scale)
{
    const struct extras *extras = &copy->extras;
    const enum phase phase = stint_phase(copy->state);
    const uint64_t ticks_in_parent = stint_elapsed(extras->ticks_beside_parent, copy->total);
    struct thread_figures figures = {
        .count = {[COUNT_CALLS] = copy->state / ONE_CALL,
                  [COUNT_RECURSIVE_CALLS] = extras->recursive_calls,
                  [COUNT_OPEN] = phase == PHASE_OPEN || phase == PHASE_DETACHED,
                  [COUNT_OVERLAPS] = extras->overlaps,
                  [COUNT_MISSED_STOPS] = extras->missed_stops},
        .ns = {[TIME_TOTAL] = stint_ticks_to_ns(copy->total, scale),
               [TIME_SELF] = stint_ticks_to_ns(ticks_in_parent, scale),
               [TIME_CPU_USER] = extras->cpu_ns.user,
               [TIME_CPU_SYSTEM] = extras->cpu_ns.system},
        .shortest_ns =
            copy->shortest == NEVER_TIMED ? NEVER_TIMED : stint_ticks_to_ns(copy->shortest, scale),
        .longest_ns = stint_ticks_to_ns(
            stint_max(copy->longest, extras->longest_in_earlier_steps.ticks), scale),
    };
    if (extras->given_ns.count) {
        const struct thread_figures given = {
            .ns = {[TIME_TOTAL] = extras->given_ns.total, [TIME_SELF] = extras->given_ns.total},
            .shortest_ns = extras->given_ns.shortest,
            .longest_ns =
                stint_max(extras->given_ns.longest, extras->longest_in_earlier_steps.given_ns)};
        stint_figures_add(&figures, &given);
    }
    return figures;
}

/* Estimates the time of a function's untimed calls. Those since the last timed call have no sample
 * to stand for them, so they are taken to be average. */
static void add_untimed(const struct copy *copy, uint64_t scale, struct thread_figures *figures)
{
    const struct sampling *sampling = &copy->extras.sampling;
    uint64_t *count = figures->count;
    const uint64_t latest = stint_elapsed(copy->countdown, copy->gap);
    count[COUNT_FOLDED_CALLS] = copy->extras.folded_calls;
    count[COUNT_UNTIMED_CALLS] = sampling->skipped_calls + latest;
    if (count[COUNT_UNTIMED_CALLS] == 0)
        return;
    const uint64_t known_calls = stint_max(stint_timed_calls(count) + sampling->skipped_calls, 1);
    const uint64_t known_ticks = copy->total + sampling->skipped_ticks;
    const uint64_t ns = stint_ticks_to_ns(
        sampling->skipped_ticks + (uint64_t)((stint_wide)known_ticks * latest / known_calls),
        scale);
    figures->ns[TIME_TOTAL] += ns;
    figures->ns[TIME_SELF] += ns;

    const double *moments = sampling->moments;
    const double mean = (double)known_ticks / (double)known_calls;
    const double us_per_tick = (double)scale / (double)(UINT64_C(1) << TICK_SCALE_BITS) / 1000;
    const double variance =
        (moments[2] - 2 * mean * moments[1] + mean * mean * moments[0]) * us_per_tick * us_per_tick;
    count[COUNT_VARIANCE_US2] = variance > 0 && variance < 1e19 ? (uint64_t)(variance + 0.5) : 0;
}

bool stint_is_about_to_be_reset(const struct source *source, const struct tree *tree,
                                const struct region *region)
{
    return stint_awaits_reset(source->header, tree, stint_resolve(source->arena, region->name));
}

struct thread_figures stint_read_node(const struct source *source, const struct tree *tree,
                                      const struct node *node)
{
    const struct region *region =
        stint_table_get(source->arena, &tree->regions, node->region_index);
    if (stint_is_about_to_be_reset(source, tree, region))
        return NO_FIGURES;

    struct copy copy;
    const bool is_settled = copy_node(source, region, node, &copy);
    if (source->now && stint_phase(copy.state) == PHASE_OPEN)
        extend_to(&copy, copy.now);
    else if (source->now && stint_phase(copy.state) == PHASE_DETACHED)
        end_with_parent(&copy);
    struct thread_figures figures = figures_of(&copy, source->tick_scale);
    figures.count[COUNT_UNSETTLED] = !is_settled;
    figures.ns[TIME_RAW] = figures.ns[TIME_TOTAL];
    if (copy.is_function) {
        figures.count[COUNT_CALLS] += figures.count[COUNT_OPEN]; /* A running call counts. */
        add_untimed(&copy, source->tick_scale, &figures);
    }
    return figures;
}

const struct extras *stint_read_extras(const struct source *source, const struct tree *tree,
                                       const struct node *node)
{
    const struct extras *extras = stint_resolve(source->arena, ACQUIRE(node->extras));
    if (!extras ||
        stint_is_about_to_be_reset(
            source, tree, stint_table_get(source->arena, &tree->regions, node->region_index)))
        return NULL;
    return extras;
}

struct thread_figures stint_read_region(const struct source *source, const struct tree *tree,
                                        const struct region *region)
{
    struct thread_figures sum = NO_FIGURES;
    for (const struct node *node = stint_resolve(source->arena, ACQUIRE(region->newest_node)); node;
         node = stint_resolve(source->arena, node->older_node)) {
        const struct thread_figures figures = stint_read_node(source, tree, node);
        stint_figures_add(&sum, &figures);
    }
    sum.ns[TIME_SELF] = 0;
    return sum;
}

uint64_t stint_read_latest_ns(const struct source *source, const struct tree *tree,
                              const struct region *region)
{
    if (stint_is_about_to_be_reset(source, tree, region))
        return 0;
    const uint64_t latest = LOAD(region->latest);
    return latest & LATEST_IS_NS ? latest & ~LATEST_IS_NS
                                 : stint_ticks_to_ns(latest, source->tick_scale);
}

uint64_t stint_read_longest_in_step(const struct source *source, const struct node *node)
{
    const struct extras *extras = stint_resolve(source->arena, ACQUIRE(node->extras));
    return stint_max(stint_ticks_to_ns(LOAD(node->longest), source->tick_scale),
                     extras ? LOAD(extras->given_ns.longest) : 0);
}
