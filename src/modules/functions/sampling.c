/* Times calls of functions, and chooses the next one to time.
 *
 * A path's first calls are all timed. After that a brief function skips a random number of calls,
 * the gap, between timed ones. The mean gap grows with the number of calls so far, which keeps the
 * error steady, and shrinks with their length, which keeps the clock's share small. */
#include "base/float_state.h"
#include "core/meters.h"
#include "core/nesting.h"
#include "core/tree.h"
#include "modules/functions/hooks.h"

enum { CALLS_PER_GAP = TIMED_FIRST / 2, LONGEST_PERIOD = 64, OUTLIER_RATIO = 1000 };

void stint_open_timed(struct thread *self, struct node *node)
{
    if (!stint_try_open_timed(self, node))
        stint_nest_open(self, node);
}

static void add_double(double *sum, double more)
{
    double total = *sum + more;
    __atomic_store(sum, &total, __ATOMIC_RELAXED);
}

/* Lets one timed call stand for the calls that were skipped before it. */
static void stand_for_gap(struct sampling *sampling, uint64_t gap, uint64_t ticks)
{
    ISOLATE_FLOATS;
    const double weight = (double)(int64_t)(gap * (gap + 1));
    const double length = (double)(int64_t)ticks;
    STORE(sampling->skipped_calls, sampling->skipped_calls + gap);
    STORE(sampling->skipped_ticks, sampling->skipped_ticks + gap * ticks);
    add_double(&sampling->moments[0], weight);
    add_double(&sampling->moments[1], weight * length);
    add_double(&sampling->moments[2], weight * length * length);
}

/* Draws a gap evenly from half the mean to one and a half times it, so that the sample cannot keep
 * step with a pattern in the calls. */
static uint32_t draw_gap(struct function_index *index, uint64_t mean)
{
    const uint64_t half = (mean + 1) / 2;
    index->random = index->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(mean - half + ((index->random >> 32) * (2 * half + 1) >> 32));
}

static NOINLINE void sample(struct thread *self, struct node *node)
{
    struct extras *extras = stint_tree_extras(self, node);
    if (!extras)
        return;
    const uint64_t ticks = node->region->latest;
    const uint64_t calls = node->state / ONE_CALL - extras->recursive_calls;
    const uint64_t timed = stint_elapsed(extras->sampling.skipped_calls + node->gap, calls);
    const uint64_t mean_before = timed > 1 ? (node->total - ticks) / (timed - 1) : ticks;
    const uint64_t brief = stint_functions(self)->brief_ticks;
    /* An outlier was most likely descheduled, so it says nothing of the calls before it. */
    const bool is_outlier = ticks > brief && ticks / OUTLIER_RATIO > mean_before;

    uint64_t period = brief / (mean_before + 1);
    period = period < LONGEST_PERIOD ? period : LONGEST_PERIOD;
    period = period < calls / CALLS_PER_GAP ? period : calls / CALLS_PER_GAP;
    /* After a long call the next is timed too, in case the function has become slow. */
    const uint32_t gap =
        period > 1 && ticks < brief ? draw_gap(stint_functions(self), period - 1) : 0;

    const uint64_t state = stint_begin_change(node);
    if (node->gap)
        stand_for_gap(&extras->sampling, node->gap, is_outlier ? mean_before : ticks);
    STORE(node->gap, gap);
    STORE(node->countdown, gap);
    stint_end_change(node, state, 0, PHASE_CLOSED);
}

void stint_close_timed(struct thread *self, struct node *node)
{
    if (LIKELY(self->open_epoch != EPOCH_SHUT && self->top == node &&
               node->slow_reasons == SLOW_FUNCTION)) {
        stint_close_at(self, node, stint_counter());
        STORE(node->started, UNTIMED);
    } else {
        const struct instant now = stint_stop_time(self);
        stint_nest_close(self, node, &now);
    }
    if (stint_is_sampled(self, node->state))
        sample(self, node);
    stint_calibrate_if_due(self);
}
