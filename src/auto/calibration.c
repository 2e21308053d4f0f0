#include "auto/calibration.h"

#include "auto/edges.h"
#include "auto/shadow.h"
#include "core/tree.h"

enum { ROUNDS = 8, CALLS = 512 };

struct scratch {
    struct thread *thread;
    struct shadow shadow;
    uintptr_t guard;
    uint64_t gate;
};

/* These two do what the real hooks do, but not to the calling thread's tree. */
static NOINLINE void enter(struct scratch *scratch, uintptr_t function, uintptr_t site)
{
    const struct entry entry = {function, site, (uintptr_t)__builtin_return_address(0),
                                (uintptr_t)__builtin_dwarf_cfa()};
    if (LOAD(scratch->guard))
        return;
    PUBLISH(scratch->guard, entry.stack_pointer);
    if (scratch->thread->functions.open_gate != LOAD(scratch->gate) ||
        scratch->shadow.last == scratch->shadow.limit ||
        !stint_try_enter(&scratch->shadow, scratch->thread, &entry)) {
        const struct entry copy = entry;
        stint_enter_after_miss(&scratch->shadow, scratch->thread, &copy);
    }
    PUBLISH(scratch->guard, 0);
}

static NOINLINE void leave(struct scratch *scratch, uintptr_t function)
{
    if (LOAD(scratch->guard))
        return;
    PUBLISH(scratch->guard, (uintptr_t)__builtin_dwarf_cfa());
    stint_exit(&scratch->shadow, scratch->thread, function);
    PUBLISH(scratch->guard, 0);
}

static NOINLINE void call_often(struct scratch *scratch, int calls)
{
    /* Through pointers, as a call into a shared library goes. */
    static __typeof__(enter) *volatile enter_hook = enter;
    static __typeof__(leave) *volatile exit_hook = leave;
    for (int i = 0; i < calls; i++) {
        enter_hook(scratch, (uintptr_t)call_often, 0);
        exit_hook(scratch, (uintptr_t)call_often);
    }
}

/* Per call, in the fastest round. `own_ticks` gets what the node recorded in that round. */
static double fastest_ns(struct scratch *scratch, struct node *node, uint32_t untimed,
                         uint64_t *own_ticks)
{
    uint64_t best = UINT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        node->countdown = untimed;
        node->total = 0;
        const uint64_t began = stint_monotonic_ns();
        call_often(scratch, CALLS);
        const uint64_t ns = stint_monotonic_ns() - began;
        *own_ticks = ns < best ? node->total : *own_ticks;
        best = ns < best ? ns : best;
    }
    return (double)best / CALLS;
}

static struct hook_costs measure(struct scratch *scratch)
{
    struct thread *thread = scratch->thread;
    struct hook_costs costs = {0, 0, 0, 0};
    uint64_t own_ticks = 0;
    const struct edge edge = stint_edge_for_calibration(thread, (uintptr_t)call_often);
    if (edge.action != ACTION_OPEN)
        return costs;
    costs.timed = fastest_ns(scratch, edge.node, 0, &own_ticks);
    costs.within_timed = (double)stint_ticks_to_ns(own_ticks, stint_clock_scale()) / CALLS;
    costs.untimed = fastest_ns(scratch, edge.node, CALLS, &own_ticks);
    thread->functions.depth_limit = 0;
    stint_edges_prepare(thread, 1);
    costs.passive = fastest_ns(scratch, edge.node, 0, &own_ticks);
    return costs;
}

struct hook_costs stint_measure_hook_costs(const struct measures *measures)
{
    struct hook_costs costs = {0, 0, 0, 0};
    struct scratch scratch = {stint_tree_create(measures), EMPTY_SHADOW, 0, GATE_SHUT};
    if (!scratch.thread)
        return costs;
    stint_raise_guard();
    scratch.thread->open_gate = stint_allows_hot_path(measures) ? 0 : GATE_SHUT;
    scratch.thread->measures.depth_limit = 1;
    scratch.thread->measures.samples = false;
    if (stint_shadow_grow(&scratch.shadow) && stint_edges_prepare(scratch.thread, 0))
        costs = measure(&scratch);
    stint_shadow_release(&scratch.shadow);
    stint_lower_guard();
    stint_tree_destroy(scratch.thread);
    return costs;
}
