/* This file tells, at a small part of a look's cost, whether a look could find anything out. */
#include "modules/health/ledger.h"

enum {
    /* No finding comes of less than 1 part in 20 of the time, so 1 in 50 can wait. */
    SLIGHT_PART = 50,
    SLIGHT_GROWTH = 64,
    /* A killed run loses what came after its last look. */
    PART_OF_RUN_UNSEEN = 12,
    LONGEST_UNSEEN_NS = 1000000000
};

static const struct watched_thread *main_thread_of(const struct ledger *ledger)
{
    for (uint32_t i = 0; i < ledger->thread_count; i++)
        if (ledger->threads[i].id == ledger->last.main_thread)
            return &ledger->threads[i];
    return NULL;
}

/* A thread that blocks now and then is caught at it only by frequent looks. A wait for a processor
 * is counted exactly, whenever it is read. */
static bool has_been_blocked(struct ledger *ledger, const struct look *look, uint64_t slight_ns)
{
    const struct watched_thread *thread = main_thread_of(ledger);
    if (!thread || stint_elapsed(thread->gained.cpu + thread->gained.runqueue, thread->life_ns) >
                       thread->life_ns / SLIGHT_PART)
        return true;
    const uint64_t idle_ns = stint_elapsed(
        stint_elapsed(ledger->last.main_cpu_ns, look->main_cpu_ns), look->ns - ledger->last.ns);
    struct thread_times times;
    return idle_ns > slight_ns &&
           (!stint_probe_times(&ledger->probe, thread->id, &times) ||
            idle_ns > slight_ns + stint_elapsed(thread->times.runqueue, times.runqueue));
}

/* MPI spends time in the kernel too, as it yields or copies between ranks. */
static bool has_used_files(struct ledger *ledger, const struct look *look, uint64_t slight_ns)
{
    const struct io_counts programs = ledger->programs_io;
    const struct io_counts own = ledger->own_io;
    struct io_counts all;
    if (stint_elapsed(ledger->last.usage.system_ns, look->usage.system_ns) <= slight_ns ||
        !stint_probe_io(&ledger->probe, 0, &all))
        return false;
    const uint64_t bytes_before = programs.read + programs.written + own.read + own.written;
    return stint_most_kernel_ns(stint_elapsed(programs.calls + own.calls, all.calls),
                                stint_elapsed(bytes_before, all.read + all.written)) > slight_ns;
}

/* A process that meets a limit on its addresses may die without touching a page. */
static bool may_need_memory(const struct look *before, const struct look *look)
{
    const uint64_t peak = before->usage.peak_bytes;
    return look->address_limit || look->data_limit ||
           look->usage.major_faults > before->usage.major_faults ||
           look->usage.peak_bytes > peak + peak / SLIGHT_GROWTH;
}

enum glance stint_ledger_glance(struct ledger *ledger, const struct look *look)
{
    const uint64_t unseen_ns = stint_elapsed(ledger->last.ns, look->ns);
    const uint64_t watched_ns = stint_figure_of(&ledger->record.rank, HEALTH_WALL);
    if (look->thread_count != ledger->thread_count || ledger->tally.has_lost_thread ||
        may_need_memory(&ledger->last, look) ||
        has_been_blocked(ledger, look, unseen_ns / SLIGHT_PART) ||
        has_used_files(ledger, look, unseen_ns / SLIGHT_PART))
        return EVENTFUL;
    return unseen_ns < stint_min(watched_ns / PART_OF_RUN_UNSEEN, LONGEST_UNSEEN_NS) ? CALM
                                                                                     : CALM_BUT_DUE;
}
