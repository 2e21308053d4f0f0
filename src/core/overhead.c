/* Measures what a start and a stop cost, by timing them on a scratch tree. */
#include "core/thread.h"

#include "core/meters.h"
#include "core/nesting.h"
#include "core/timer.h"
#include "core/tree.h"

enum { ROUNDS = 8, PAIRS = 128 };

/* Where the hot path is open, these two do what it does for a literal. */
static NOINLINE void start(struct thread *scratch, struct node *node, const struct key *key)
{
    if (stint_allows_hot_path(&scratch->measures))
        stint_enter(scratch, node);
    else
        stint_nest_start(scratch, key);
}

static NOINLINE void stop(struct thread *scratch, const struct key *key)
{
    if (stint_allows_hot_path(&scratch->measures)) {
        stint_close_at(scratch, scratch->top, stint_counter());
    } else {
        const struct instant now = stint_stop_time(scratch);
        stint_nest_stop(scratch, key, &now);
    }
}

static struct overhead fastest_round(struct thread *scratch, struct node *node,
                                     const struct key *key)
{
    uint64_t whole_ns = UINT64_MAX;
    uint64_t own_ticks = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t ticks_before = node->total;
        const uint64_t began = stint_monotonic_ns();
        for (int pair = 0; pair < PAIRS; pair++) {
            start(scratch, node, key);
            stop(scratch, key);
        }
        const uint64_t ns = stint_monotonic_ns() - began;
        if (ns < whole_ns) {
            whole_ns = ns;
            own_ticks = node->total - ticks_before;
        }
    }
    const uint64_t own_ns = stint_ticks_to_ns(own_ticks, stint_clock_scale());
    return (struct overhead){(double)own_ns / PAIRS,
                             (double)stint_elapsed(own_ns, whole_ns) / PAIRS};
}

struct overhead stint_measure_overhead(const struct measures *measures)
{
    static const char name[] = "a_typical_region";
    const struct key key = stint_key(name, sizeof name - 1);
    struct overhead overhead = {0, 0};
    struct thread *scratch = stint_tree_create(measures);
    if (!scratch)
        return overhead;
    scratch->measures.depth_limit = 1;
    scratch->measures.marks = NULL;
    if (stint_self->measures.meters == measures->meters &&
        stint_self->measures.meter_count == measures->meter_count)
        scratch->meter_state = stint_self->meter_state;
    struct node *node = stint_tree_add_child(scratch, &key);
    if (node)
        overhead = fastest_round(scratch, node, &key);
    stint_tree_destroy(scratch);
    return overhead;
}
