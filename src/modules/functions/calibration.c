/* Measures what the hooks cost, by running copies of them on a scratch tree. */
#include "modules/functions/hooks.h"

#include <errno.h>
#include <signal.h>

#include "core/tree.h"

enum { CALLS = 64, FIRST_INTERVAL = 256, LONGEST_INTERVAL = 16384 };

/* The hooks in this file do the same work as the real ones, but on this state. */
static THREAD_LOCAL struct scratch {
    struct thread *thread;
    struct shadow shadow;
    uintptr_t guard;
} scratch;
static uint64_t epoch = EPOCH_SHUT;

static NOINLINE void enter_otherwise(uintptr_t function, uintptr_t site, uintptr_t hook,
                                     uintptr_t stack_pointer)
{
    stint_enter_after_miss(&scratch.shadow, scratch.thread,
                           &(struct entry){function, site, hook, stack_pointer});
    PUBLISH(scratch.guard, 0);
}

static NOINLINE void open_timed(struct thread *self, struct node *node)
{
    stint_open_timed(self, node);
    PUBLISH(scratch.guard, 0);
}

static NOINLINE void exit_otherwise(uintptr_t function)
{
    stint_exit_after_miss(&scratch.shadow, scratch.thread, function);
    PUBLISH(scratch.guard, 0);
}

static NOINLINE void close_timed(struct thread *self, struct node *node)
{
    stint_close_timed(self, node);
    PUBLISH(scratch.shadow.last, scratch.shadow.last - 1);
    PUBLISH(scratch.guard, 0);
}

static const struct slow_paths slow_paths = {enter_otherwise, open_timed, exit_otherwise,
                                             close_timed};

static NOINLINE void enter(uintptr_t function, uintptr_t site)
{
    const struct entry entry = {function, site, (uintptr_t)__builtin_return_address(0),
                                (uintptr_t)__builtin_dwarf_cfa()};
    if (UNLIKELY(LOAD(scratch.guard)))
        return;
    PUBLISH(scratch.guard, entry.stack_pointer);
    if (stint_hook_enter(&scratch.shadow, scratch.thread, LOAD(epoch), &entry, slow_paths))
        PUBLISH(scratch.guard, 0);
}

static NOINLINE void leave(uintptr_t function)
{
    if (UNLIKELY(LOAD(scratch.guard)))
        return;
    PUBLISH(scratch.guard, (uintptr_t)__builtin_dwarf_cfa());
    if (stint_hook_exit(&scratch.shadow, scratch.thread, function, slow_paths))
        PUBLISH(scratch.guard, 0);
}

/* A program reaches the real hooks through the linker's stubs. The stubs below imitate that
 * cost. */
static __typeof__(enter) *volatile enter_address = enter;
static __typeof__(leave) *volatile leave_address = leave;

static NOINLINE void enter_stub(uintptr_t function, uintptr_t site)
{
    enter_address(function, site);
}

static NOINLINE void leave_stub(uintptr_t function)
{
    leave_address(function);
}

/* These values serve as the addresses of a function that is measured, and of one that is not. */
enum { MEASURED = 1, IGNORED = 0 };

/* This is an empty function as the compiler instruments it. The call counts as a cost of the hooks,
 * since without them the function would be inlined. */
static NOINLINE void instrumented(uintptr_t function)
{
    enter_stub(function, (uintptr_t)__builtin_return_address(0));
    leave_stub(function);
}

static NOINLINE uint64_t time_calls(uintptr_t function, struct node *node, uint64_t timed)
{
    const uint64_t before = stint_monotonic_ns();
    const uint64_t began = stint_monotonic_ns();
    node->total = 0;
    for (int i = 0; i < CALLS; i++) {
        node->countdown = ~timed >> i & 1;
        instrumented(function);
    }
    return stint_elapsed(began - before, stint_monotonic_ns() - began);
}

/* Returns the picoseconds that CALLS calls take, with a bit of `timed` set for each that is timed.
 * The first round warms the caches, and shows whether the second was interrupted. It uses other
 * bits, so that the processor cannot learn the pattern. */
static uint64_t cost_of(uintptr_t function, struct node *node, uint64_t timed)
{
    const uint64_t cold = time_calls(function, node, timed << CALLS / 2 | timed >> CALLS / 2);
    const uint64_t warm = time_calls(function, node, timed);
    if (warm <= 2 * cold)
        return 1000 * warm;
    const uint64_t again = time_calls(function, node, timed);
    return 1000 * stint_min(again, cold);
}

/* Measures each of the hooks' costs once. `timed` must not be 0. */
static struct hook_costs measure(struct thread *thread, struct node *node, uint64_t timed)
{
    struct running_call calls[3] = {{.frame = UINTPTR_MAX}};
    scratch = (struct scratch){thread, {calls, &calls[2], calls}, 0};
    stint_functions(thread)->calls_to_go = UINT32_MAX;
    const uint64_t timed_calls = (uint64_t)__builtin_popcountll(timed);
    struct hook_costs costs;
    costs.passive = cost_of(IGNORED, node, 0) / CALLS;
    costs.untimed = cost_of(MEASURED, node, 0) / CALLS;
    costs.timed =
        stint_elapsed((CALLS - timed_calls) * costs.untimed, cost_of(MEASURED, node, timed)) /
        timed_calls;
    costs.within_timed = stint_ticks_to_ns(1000 * node->total, stint_clock_scale()) / timed_calls;
    costs.within_timed = stint_min(costs.within_timed, costs.timed);
    scratch = (struct scratch){0};
    return costs;
}

/* Returns the node that the trial calls open, or null if memory has run out. */
static struct node *scratch_node(struct thread *self)
{
    if (!stint_functions(self)->scratch)
        stint_functions(self)->scratch = stint_tree_create(&self->measures);
    struct thread *thread = stint_functions(self)->scratch;
    if (!thread || !stint_edges_prepare(thread, 0))
        return NULL;
    thread->open_epoch = self->open_epoch;
    thread->meter_state = self->meter_state;
    /* With this value, a timed call does all the work of choosing how many calls to skip, and then
     * skips none. */
    stint_functions(thread)->brief_ticks = stint_functions(self)->brief_ticks != 0;
    struct node *node = stint_edge_for_calibration(thread, MEASURED).node;
    if (node)
        node->state = TIMED_FIRST * (uint64_t)ONE_CALL;
    return node;
}

static void blend(uint64_t *mean, uint64_t latest, uint64_t weight, uint64_t total_weight)
{
    STORE(*mean, (uint64_t)(((stint_wide)*mean * (total_weight - weight) +
                             (stint_wide)latest * weight + total_weight / 2) /
                            total_weight));
}

/* Signals are blocked during a measurement, because a handler that left by siglongjmp would leave
 * the guard raised for good. */
static void hold_signals(sigset_t *old_mask)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t held;
    sigfillset(&held);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&held, faults[i]);
    pthread_sigmask(SIG_BLOCK, &held, old_mask);
}

void stint_calibrate_hooks(struct thread *self)
{
    const int saved_errno = errno;
    const uint64_t began = stint_monotonic_ns();
    struct function_index *index = stint_functions(self);
    const uint64_t weight = index->calls_between + 1;
    index->calls_covered += weight;
    const uint32_t doubled = index->calls_between ? 2 * index->calls_between : FIRST_INTERVAL;
    index->calls_between = (uint32_t)stint_min(doubled, LONGEST_INTERVAL);
    index->calls_to_go = index->calls_between;

    sigset_t old_mask;
    hold_signals(&old_mask);
    stint_raise_guard();
    struct node *node = scratch_node(self);
    if (node) {
        /* A sampled call comes unforeseen, and so costs a mispredicted branch too. */
        const uint64_t timed =
            index->brief_ticks ? stint_mix(index->calls_covered, 0) | 1 : UINT64_MAX;
        const struct hook_costs latest = measure(index->scratch, node, timed);
        struct hook_costs *mean = &index->costs;
        blend(&mean->untimed, latest.untimed, weight, index->calls_covered);
        blend(&mean->timed, latest.timed, weight, index->calls_covered);
        blend(&mean->passive, latest.passive, weight, index->calls_covered);
        blend(&mean->within_timed, latest.within_timed, weight, index->calls_covered);
    }
    struct extras *top = stint_tree_extras(self, self->top);
    if (top)
        STORE(top->calibration_ns, top->calibration_ns + (stint_monotonic_ns() - began));
    stint_lower_guard();
    pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
    errno = saved_errno;
}
