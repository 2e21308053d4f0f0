/* Counts launches and records, and tells work that is still running from work that was lost. */
#include "tally.h"

static uint64_t launches, finished_launches, kernels, unrecorded;
static uint64_t records __attribute__((aligned(CACHE_LINE)));
static const void *latest_context;
static bool has_several_contexts;

void stint_tally_begin(void)
{
    STORE(kernels, 0);
    STORE(records, 0);
    STORE(unrecorded, 0);
}

void stint_tally_launch(const void *context, bool is_kernel, bool is_recorded)
{
    if (UNLIKELY(LOAD(latest_context) != context) &&
        __atomic_exchange_n(&latest_context, context, __ATOMIC_RELAXED))
        STORE(has_several_contexts, true);
    __atomic_fetch_add(&launches, 1, __ATOMIC_RELAXED);
    if (is_kernel || !is_recorded)
        __atomic_fetch_add(is_recorded ? &kernels : &unrecorded, 1, __ATOMIC_RELAXED);
}

void stint_tally_records(uint64_t count)
{
    __atomic_fetch_add(&records, count, __ATOMIC_RELAXED);
}

uint64_t stint_tally_before_wait(void)
{
    return LOAD(launches);
}

void stint_tally_after_wait(const void *context, uint64_t launches_before)
{
    if (context == LOAD(latest_context) && !LOAD(has_several_contexts))
        STORE(finished_launches, launches_before);
}

struct expectation stint_tally_expectation(void)
{
    return (struct expectation){LOAD(kernels), LOAD(finished_launches) == LOAD(launches)};
}

void stint_tally_judge(struct expectation expectation, uint64_t lent_buffers, bool is_last,
                       bool is_explained)
{
    const uint64_t shortfall = stint_elapsed(LOAD(records), expectation.kernels);
    const bool has_all_finished =
        expectation.has_all_finished && stint_tally_expectation().has_all_finished;
    const bool is_lost =
        shortfall && (is_last || is_explained || !lent_buffers || has_all_finished);
    stint_host->set_fault(GPU_MISSING, (is_lost ? shortfall : 0) + LOAD(unrecorded));
    stint_host->set_fault(GPU_HELD_BUFFERS, is_lost ? 0 : lent_buffers);
    /* A warning lasts, so it waits until no later flush can bring the records. */
    if (is_lost && is_last && !is_explained)
        stint_host->remark(SOME_IS_MISSING
                           "kernels were launched whose records never came. Another "
                           "client of CUPTI, such as torch.profiler, may have "
                           "taken them");
}
