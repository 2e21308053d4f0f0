/* This file follows each thread of the process from look to look.
 *
 * The kernel tells exactly how long a thread ran and how long it waited for a processor, so the
 * rest of its life it was blocked. A look that finds it blocked gives that time to the cause that
 * it sees. */
#include <stdlib.h>
#include <time.h>

#include "modules/health/ledger.h"

enum {
    /* Time that a virtual machine lost, or that the job was stopped, has no cause to be seen. So a
     * sighting explains the time of this many gaps between looks at most. */
    MOST_GAPS_EXPLAINED = 4,
    /* A thread is busy if it wants a processor for 1 part in 10 of its life, and gets 1 part in 20
     * of the share that the busiest thread gets. */
    LIFE_OF_BUSY = 10,
    SHARE_OF_BUSIEST = 20,
    /* Less than 1 part in 50 of a gap is too little to look into. */
    SLIGHT_PART = 50,
    NS_OF_FAST_FAULT = 100000,
    NS_OF_FAST_WRITE = 500000,
    LOOKS_BETWEEN_MASKS = 32
};

struct round {
    struct ledger *ledger;
    const struct look *look;
    uint64_t gap_ns;
    uint32_t next; /* Threads are listed in the same order each time, so the search begins here. */
    struct thread_gains gains;
};

static struct watched_thread *find_thread(struct round *round, pid_t id)
{
    struct ledger *ledger = round->ledger;
    for (uint32_t i = 0; i < ledger->thread_count; i++) {
        const uint32_t at = (round->next + i) % ledger->thread_count;
        if (ledger->threads[at].id == id) {
            round->next = at + 1;
            return &ledger->threads[at];
        }
    }
    if (ledger->thread_count == MOST_WATCHED_THREADS)
        return NULL;
    ledger->threads[ledger->thread_count] = (struct watched_thread){.id = id};
    return &ledger->threads[ledger->thread_count++];
}

static void explain(struct round *round, struct watched_thread *thread, enum activity activity,
                    uint64_t ns)
{
    struct thread_gains *gains = &round->gains;
    uint64_t *blocked_ns =
        thread->id == round->look->main_thread ? gains->main_ns : gains->other_ns;
    blocked_ns[activity] = stint_max(blocked_ns[activity], ns);
    thread->unexplained_ns = 0;
    thread->writing_ns = 0;
}

/* Explains a part of the time, by a count in place of a sighting. */
static void infer(struct round *round, struct watched_thread *thread, enum activity activity,
                  uint64_t ns)
{
    const int64_t unexplained_ns = thread->unexplained_ns;
    explain(round, thread, activity, ns);
    thread->unexplained_ns = unexplained_ns - (int64_t)ns;
    round->ledger->tally.suspicions[activity].sightings++;
}

/* A look seldom catches a thread in a fault that a fast disk serves, so their count stands in. */
static void explain_by_faults(struct round *round, struct watched_thread *thread, uint64_t ns)
{
    const uint64_t faults =
        stint_elapsed(round->ledger->last.usage.major_faults, round->look->usage.major_faults);
    if (faults)
        infer(round, thread, BLOCKED_ON_PAGE, stint_min(ns, faults * NS_OF_FAST_FAULT));
}

/* When all cores are busy, a look runs on that of a blocked thread, and a fast disk answers before
 * the look has read the thread's state. So one sighting stands for as long as the writes go on. */
static void explain_by_writes(struct round *round, struct watched_thread *thread)
{
    struct tally *tally = &round->ledger->tally;
    stint_vote(&tally->region, tally->region.text, thread->writing_ns);
    stint_vote(&tally->call, tally->call.text, thread->writing_ns);
    stint_vote(&tally->file, tally->file.text, thread->writing_ns);
    infer(round, thread, BLOCKED_ON_FILE, thread->writing_ns);
}

static const char *region_of(const struct look *look, const struct watched_thread *thread)
{
    return look->region_of ? look->region_of(thread->id) : "";
}

/* A thread that may be waiting for writes, but has not been seen at it, gets a few more tries. Only
 * a thread of the library's may pause between them. */
static struct sighting sight(struct round *round, const struct watched_thread *thread,
                             enum activity before)
{
    enum { MORE_TRIES = 4, NS_BETWEEN_TRIES = 100000 };
    struct ledger *ledger = round->ledger;
    const struct look *look = round->look;
    enum activity likeliest = ledger->tally.is_using_disk ? BLOCKED_ON_FILE : SLEEPING;
    if (look->usage.major_faults > ledger->last.usage.major_faults || before == BLOCKED_ON_PAGE)
        likeliest = BLOCKED_ON_PAGE;
    const bool is_suspect = !thread->was_on_file && thread->writing_ns > round->gap_ns / 10 &&
                            look->is_own_thread(look->caller);
    struct sighting sighting = stint_probe_sight(&ledger->probe, thread->id, likeliest);
    for (int i = 0; is_suspect && sighting.activity == RUNNING && i < MORE_TRIES; i++) {
        nanosleep(&(struct timespec){.tv_nsec = NS_BETWEEN_TRIES}, NULL);
        sighting = stint_probe_sight(&ledger->probe, thread->id, likeliest);
    }
    return sighting;
}

static void look_into(struct round *round, struct watched_thread *thread, bool has_run)
{
    struct tally *tally = &round->ledger->tally;
    const struct look *look = round->look;
    const enum activity before = thread->activity;
    const uint64_t all_ns = thread->unexplained_ns > 0 ? (uint64_t)thread->unexplained_ns : 0;
    uint64_t ns = stint_min(all_ns, MOST_GAPS_EXPLAINED * tally->usual_gap_ns);
    thread->writing_ns =
        stint_min(all_ns, thread->writing_ns + tally->disk_writes * NS_OF_FAST_WRITE);
    thread->activity = RUNNING;
    if (ns <= round->gap_ns / SLIGHT_PART)
        return;
    if (before == SLEEPING && !has_run) {
        thread->activity = SLEEPING;
        thread->unexplained_ns = 0;
    } else if (thread->id != look->caller) {
        const struct sighting sighting = sight(round, thread, before);
        thread->activity = sighting.activity;
        tally->suspicions[sighting.activity].sightings++;
        if (sighting.activity == BLOCKED_ON_FILE) {
            ns = stint_max(ns, thread->writing_ns);
            stint_vote(&tally->region, region_of(look, thread), ns);
            stint_vote(&tally->call, sighting.call, ns);
            stint_vote(&tally->file, sighting.file, ns);
        }
        if (sighting.activity != RUNNING) {
            thread->was_on_file = sighting.activity == BLOCKED_ON_FILE;
            explain(round, thread, sighting.activity, ns);
        } else if (thread->was_on_file && thread->writing_ns) {
            explain_by_writes(round, thread);
        } else {
            explain_by_faults(round, thread, ns);
        }
    } else if (before != RUNNING) {
        /* A step or the run ends here, so the time cannot wait for the next sighting. */
        explain(round, thread, before, ns);
    } else if (thread->was_on_file && thread->writing_ns) {
        explain_by_writes(round, thread);
    }
}

static void visit_thread(void *context, int id)
{
    struct round *round = context;
    struct thread_gains *gains = &round->gains;
    struct thread_times times;
    struct watched_thread *thread =
        stint_probe_times(&round->ledger->probe, id, &times) ? find_thread(round, id) : NULL;
    if (!thread)
        return;
    if (times.cpu < thread->times.cpu) /* A new thread has the id of one that has exited. */
        *thread = (struct watched_thread){.id = id};
    const bool is_new = !thread->times.cpu && !thread->life_ns;
    const struct thread_times gain = {times.cpu - thread->times.cpu,
                                      stint_elapsed(thread->times.runqueue, times.runqueue)};
    const uint64_t wanted_ns = gain.cpu + gain.runqueue;
    thread->times = times;
    thread->is_alive = true;
    thread->is_own = thread->is_own || round->look->is_own_thread(id);
    if (thread->is_own) {
        gains->own_cpu_ns += gain.cpu;
        return;
    }
    /* A thread that has yet to run may turn out to be the library's. */
    gains->alive += times.cpu > 0 || id == round->look->caller;
    gains->times.cpu += gain.cpu;
    gains->times.runqueue += gain.runqueue;
    gains->busiest_ns = stint_max(gains->busiest_ns, wanted_ns);
    thread->gained.cpu += gain.cpu;
    thread->gained.runqueue += gain.runqueue;
    thread->life_ns += round->gap_ns;
    if (!is_new) {
        thread->unexplained_ns += (int64_t)round->gap_ns - (int64_t)wanted_ns;
        look_into(round, thread, gain.cpu > 0);
    }
}

struct thread_gains stint_look_at_threads(struct ledger *ledger, const struct look *look)
{
    struct round round = {ledger, look, .gap_ns = stint_elapsed(ledger->last.ns, look->ns)};
    for (uint32_t i = 0; i < ledger->thread_count; i++)
        ledger->threads[i].is_alive = false;
    stint_probe_list(&ledger->probe, "task", visit_thread, &round);
    /* If nothing could be read, as when descriptors have run out, the threads are still there. */
    if (round.gains.alive == 0)
        return round.gains;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ledger->thread_count; i++) {
        const struct watched_thread thread = ledger->threads[i];
        if (thread.is_alive) {
            ledger->threads[kept++] = thread;
        } else if (!thread.is_own) {
            ledger->tally.exited.cpu += thread.gained.cpu;
            ledger->tally.exited.runqueue += thread.gained.runqueue;
            round.gains.exited++;
        }
    }
    ledger->thread_count = kept;
    return round.gains;
}

static double share_of_cpu(const struct watched_thread *thread)
{
    return thread->life_ns ? (double)thread->gained.cpu / (double)thread->life_ns : 0;
}

static bool is_busy(const struct watched_thread *thread, double highest_share)
{
    return thread->life_ns &&
           LIFE_OF_BUSY * (thread->gained.cpu + thread->gained.runqueue) >= thread->life_ns &&
           SHARE_OF_BUSIEST * share_of_cpu(thread) >= highest_share;
}

/* A rank's processors are those of its busy threads, or without any those of its main thread. */
static void read_masks(struct ledger *ledger, const struct look *look, double highest_share)
{
    struct rank_health *rank = &ledger->record.rank;
    struct processors all = {0};
    uint16_t pinned[MAX_PROCESSORS] = {0};
    uint64_t most_pinned = 0;
    for (uint32_t i = 0; i < ledger->thread_count; i++) {
        const struct watched_thread *thread = &ledger->threads[i];
        if (rank->of[HEALTH_BUSY_THREADS] ? !is_busy(thread, highest_share)
                                          : thread->id != look->main_thread)
            continue;
        const char *list = stint_probe_cpu_list(&ledger->probe, thread->id);
        if (!*list) /* It has just exited, so the set would be wrong. */
            return;
        stint_processors_add(&all, list);
        if (stint_processors_in_both(list, list) == 1)
            most_pinned = stint_max(most_pinned, ++pinned[strtoul(list, NULL, 10)]);
    }
    char list[HEALTH_TEXT_BYTES];
    const uint32_t count = stint_processors_list(&all, list, sizeof list);
    if (count) {
        strncpy(rank->text[HEALTH_CPU_LIST], list, HEALTH_TEXT_BYTES);
        rank->of[HEALTH_CPUS] = count;
        rank->of[HEALTH_PINNED_THREADS] = most_pinned;
    }
}

/* The count that stands is the one that held while the threads wanted the most time. */
void stint_count_busy_threads(struct ledger *ledger, const struct look *look,
                              struct thread_gains gains)
{
    uint64_t *figures = ledger->record.rank.of;
    uint64_t *weights = ledger->tally.weight_of_count;
    double highest_share = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ledger->thread_count; i++)
        if (share_of_cpu(&ledger->threads[i]) > highest_share)
            highest_share = share_of_cpu(&ledger->threads[i]);
    for (uint32_t i = 0; i < ledger->thread_count; i++)
        count += is_busy(&ledger->threads[i], highest_share);
    weights[count] += gains.times.cpu + gains.times.runqueue;
    const uint64_t before = figures[HEALTH_BUSY_THREADS];
    if (before == UNKNOWN_FIGURE || weights[count] > weights[before])
        figures[HEALTH_BUSY_THREADS] = count;
    /* Programs bind their threads early, so the masks are read often at first. */
    const uint64_t looks = ledger->tally.looks;
    const bool is_due = (looks & (looks - 1)) == 0 || looks % LOOKS_BETWEEN_MASKS == 0;
    if (count == figures[HEALTH_BUSY_THREADS] && (count != before || is_due || look->is_thorough))
        read_masks(ledger, look, highest_share);
}
