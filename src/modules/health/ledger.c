/* This file works out what the process has gained between two looks, and adds it to the record. */
#include "modules/health/ledger.h"

#include <stdio.h>

#include "base/system.h"

enum {
    FEWEST_SIGHTINGS = 3,
    /* The kernel's time is put down to files, or to page faults, only up to these costs. */
    MOST_NS_OF_CALL = 5000,
    MOST_NS_OF_BYTE = 2,
    MOST_NS_OF_FAULT = 2000,
    /* The threads' CPU times lag by up to a tick of the kernel's clock. */
    LONGEST_TICK_NS = 10000000,
    LONGEST_WAIT_NS = 1000000000,
    NS_BETWEEN_LIMITS = 2000000000,
    KIB = 1024
};

static const char *after_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

static bool differ_only_in_digits(const char *a, const char *b)
{
    for (a = after_digits(a), b = after_digits(b); *a && *a == *b;) {
        a = after_digits(a + 1);
        b = after_digits(b + 1);
    }
    return *a == *b;
}

/* A series of numbered files counts as one. Other texts are not paths, and must be the same. */
void stint_vote(struct vote *vote, const char *text, uint64_t weight)
{
    const bool is_path = *text == '/' || *text == '.';
    if (!*text)
        return;
    vote->total += weight;
    if (is_path ? differ_only_in_digits(text, vote->text)
                : strncmp(text, vote->text, sizeof vote->text - 1) == 0) {
        vote->lead += weight;
        vote->weight += weight;
    } else if (weight <= vote->lead) {
        vote->lead -= weight;
    } else {
        snprintf(vote->text, sizeof vote->text, "%s", text);
        vote->lead = weight - vote->lead;
        vote->weight = weight;
    }
}

/* The winner needs half of the votes, and the votes must cover a quarter of the time on files. */
static void declare(struct rank_health *rank, enum health_text which, const struct vote *vote)
{
    const uint64_t ns = stint_figure_of(rank, HEALTH_FILES);
    const bool has_won = ns > 0 && 2 * vote->weight >= vote->total && 4 * vote->total >= ns;
    snprintf(rank->text[which], HEALTH_TEXT_BYTES, "%s", has_won ? vote->text : "");
}

/* Raises a total that can seem to fall for a moment, and returns the gain. */
static uint64_t raise_to(uint64_t *total, uint64_t now)
{
    const uint64_t gain = stint_elapsed(*total, now);
    *total += gain;
    return gain;
}

static struct io_counts raise_counts(struct io_counts *total, struct io_counts now)
{
    return (struct io_counts){
        raise_to(&total->read, now.read), raise_to(&total->written, now.written),
        raise_to(&total->calls, now.calls), raise_to(&total->stored, now.stored)};
}

static void add_counts(struct io_counts *total, struct io_counts more)
{
    *total = (struct io_counts){total->read + more.read, total->written + more.written,
                                total->calls + more.calls, total->stored + more.stored};
}

/* What the probe reads on a thread of the library's is in that thread's own counts. */
static void settle_own_reading(struct ledger *ledger, const struct look *look)
{
    if (!look->is_own_thread(look->caller))
        add_counts(&ledger->own_io, ledger->probe.own);
    ledger->probe.own = (struct io_counts){0, 0, 0, 0};
}

static bool look_at_io(struct ledger *ledger, const struct look *look, struct io_counts *gain)
{
    struct io_counts all;
    struct watched_thread *caller = NULL;
    for (uint32_t i = 0; i < ledger->thread_count; i++) {
        struct watched_thread *thread = &ledger->threads[i];
        if (thread->id == look->caller)
            caller = thread;
        else if (thread->is_own && stint_probe_io(&ledger->probe, thread->id, &all))
            add_counts(&ledger->own_io, raise_counts(&thread->io, all));
    }
    /* The caller's own counts come last, and lack only the reading that gives them. */
    settle_own_reading(ledger, look);
    if (caller && caller->is_own && stint_probe_io(&ledger->probe, caller->id, &all)) {
        add_counts(&all, ledger->probe.own);
        add_counts(&ledger->own_io, raise_counts(&caller->io, all));
    }
    const bool is_known = stint_probe_io(&ledger->probe, 0, &all);
    const struct io_counts own = ledger->own_io;
    *gain = raise_counts(&ledger->programs_io,
                         (struct io_counts){stint_elapsed(own.read, all.read),
                                            stint_elapsed(own.written, all.written),
                                            stint_elapsed(own.calls, all.calls),
                                            stint_elapsed(own.stored, all.stored)});
    return is_known;
}

static uint64_t part_of(uint64_t whole, uint64_t part, uint64_t of)
{
    return part >= of ? whole : (uint64_t)((stint_wide)whole * part / of);
}

/* Threads that have exited are taken to have waited as much, for each second of CPU time that no
 * look saw, as they did while they were seen. */
static uint64_t unseen_runqueue_ns(struct ledger *ledger, struct thread_gains threads,
                                   uint64_t cpu_ns, uint64_t gap_ns)
{
    struct tally *tally = &ledger->tally;
    tally->unseen_cpu_ns += (int64_t)cpu_ns - (int64_t)threads.times.cpu;
    if (tally->unseen_cpu_ns <= (threads.exited ? 0 : LONGEST_TICK_NS))
        return 0;
    const stint_wide ns = tally->exited.cpu ? (stint_wide)tally->unseen_cpu_ns *
                                                  tally->exited.runqueue / tally->exited.cpu
                                            : 0;
    const uint64_t most = gap_ns * stint_figure_of(&ledger->record.rank, HEALTH_THREADS);
    tally->unseen_cpu_ns = 0;
    return ns < most ? (uint64_t)ns : most;
}

/* Threads that wait side by side lose the same wall time. */
static void add_starvation(struct ledger *ledger, struct thread_gains threads,
                           uint64_t gains[SUMMED_FIGURES])
{
    const uint64_t gap_ns = gains[HEALTH_WALL];
    const uint64_t unseen_ns = unseen_runqueue_ns(ledger, threads, gains[HEALTH_CPU], gap_ns);
    const uint64_t ns = gains[HEALTH_RUNQUEUE] = threads.times.runqueue + unseen_ns;
    const uint64_t wanted_ns = ns + (unseen_ns ? gains[HEALTH_CPU] : threads.times.cpu);
    /* A wait is booked when it ends, so a thread can gain more than the gap. It then draws on the
     * wall time that earlier gaps left unused. */
    uint64_t *unused_ns = &ledger->tally.unused_ns;
    const uint64_t span_ns = stint_min(stint_max(gap_ns, threads.busiest_ns), *unused_ns + gap_ns);
    *unused_ns = stint_min(*unused_ns + gap_ns - stint_min(span_ns, wanted_ns), LONGEST_WAIT_NS);
    gains[HEALTH_STARVED] = part_of(ns, span_ns, wanted_ns);
}

/* A thread beside the main one holds the rank up only as far as no other is at work. */
static uint64_t blocked_ns(struct ledger *ledger, struct thread_gains threads,
                           enum activity activity, uint64_t gap_ns)
{
    struct suspicion *suspicion = &ledger->tally.suspicions[activity];
    const uint64_t idle_ns = stint_elapsed(threads.busiest_ns, gap_ns);
    suspicion->withheld_ns +=
        stint_max(threads.main_ns[activity], part_of(threads.other_ns[activity], idle_ns, gap_ns));
    const uint64_t ns = suspicion->sightings < FEWEST_SIGHTINGS ? 0 : suspicion->withheld_ns;
    suspicion->withheld_ns -= ns;
    return ns;
}

uint64_t stint_most_kernel_ns(uint64_t calls, uint64_t bytes)
{
    return calls * MOST_NS_OF_CALL + bytes * MOST_NS_OF_BYTE;
}

/* Pipes and sockets count among the bytes too. So files get only the part that reached a disk's
 * cache, or that moved some file's offset. */
static uint64_t kernel_ns_on_files(struct ledger *ledger, const struct look *look,
                                   struct io_counts io, uint64_t system_ns, uint64_t cpu_ns)
{
    const uint64_t bytes = io.read + io.written;
    const uint64_t most_ns = stint_min(system_ns, stint_most_kernel_ns(io.calls, bytes));
    char file[HEALTH_TEXT_BYTES] = "";
    if (bytes == 0)
        return 0;
    const bool is_notable = 20 * most_ns > look->ns - ledger->last.ns;
    const uint64_t moved = is_notable ? stint_probe_offsets(&ledger->probe, file) : 0;
    const uint64_t ns = part_of(most_ns, stint_max(io.stored, moved), bytes);
    stint_vote(&ledger->tally.file, file, ns);
    /* The region that is on now is likely to be the right one only if files took most of the CPU
     * time. */
    if (look->region_of && 3 * ns > 2 * cpu_ns)
        stint_vote(&ledger->tally.region, look->region_of(look->main_thread), ns);
    return ns;
}

static void add_kernel_time(struct ledger *ledger, const struct look *look, struct io_counts io,
                            uint64_t gains[SUMMED_FIGURES])
{
    const uint64_t cpu_ns = gains[HEALTH_CPU];
    const uint64_t system_ns =
        stint_min(stint_elapsed(ledger->last.usage.system_ns, look->usage.system_ns), cpu_ns);
    const uint64_t files_ns = kernel_ns_on_files(ledger, look, io, system_ns, cpu_ns);
    const uint64_t faults_ns =
        stint_min(system_ns - files_ns, gains[HEALTH_MINOR_FAULTS] * MOST_NS_OF_FAULT);
    gains[HEALTH_FILES_IN_KERNEL] = part_of(files_ns, gains[HEALTH_WALL], cpu_ns);
    gains[HEALTH_FILES] += gains[HEALTH_FILES_IN_KERNEL];
    gains[HEALTH_FAULTING] = part_of(faults_ns, gains[HEALTH_WALL], cpu_ns);
}

static void consider_limit(struct rank_health *rank, const char *word, uint64_t used,
                           uint64_t limit)
{
    if (!limit || (double)used / (double)limit <= stint_rank_score(rank, BY_NEARNESS_TO_LIMIT))
        return;
    rank->of[HEALTH_MEMORY_USED] = used;
    rank->of[HEALTH_MEMORY_LIMIT] = limit;
    snprintf(rank->text[HEALTH_LIMITED_BY], HEALTH_TEXT_BYTES, "%s", word);
}

/* All the ranks of a host read these files, which are dear, so each does so seldom. */
static void look_at_shared_limits(struct ledger *ledger, const struct look *look)
{
    struct probe *probe = &ledger->probe;
    struct tally *tally = &ledger->tally;
    struct rank_health *rank = &ledger->record.rank;
    const uint64_t peak = stint_figure_of(rank, HEALTH_PEAK);
    if (!look->is_thorough && look->ns - tally->limits_read_at_ns < NS_BETWEEN_LIMITS &&
        peak <= tally->limits_read_at_size + tally->limits_read_at_size / 32)
        return;
    tally->limits_read_at_ns = look->ns;
    tally->limits_read_at_size = peak;
    if (probe->memory.limit)
        consider_limit(rank, LIMITED_BY_GROUP, stint_probe_group_memory(probe),
                       probe->memory.limit);
    if (probe->cpu.limit) {
        rank->of[HEALTH_QUOTA] = probe->cpu.limit;
        rank->of[HEALTH_THROTTLED] =
            stint_elapsed(tally->throttled_before_ns, stint_probe_group_throttled(probe));
    }
    stint_probe_read(probe, "/proc/meminfo");
    const uint64_t total = KIB * stint_probe_number(probe, "MemTotal:");
    const uint64_t available = KIB * stint_probe_number(probe, "MemAvailable:");
    if (available)
        consider_limit(rank, LIMITED_BY_HOST, stint_elapsed(available, total), total);
}

static void raise_figure(struct rank_health *rank, enum health_figure figure, uint64_t value)
{
    rank->of[figure] = stint_max(stint_figure_of(rank, figure), value);
}

static void look_at_memory(struct ledger *ledger, const struct look *look)
{
    struct probe *probe = &ledger->probe;
    struct rank_health *rank = &ledger->record.rank;
    /* Any thread's file tells of the process, but that of a main thread that has exited does not.
     */
    if (!stint_probe_read(probe, "/proc/self/task/%d/status", look->caller))
        return;
    raise_figure(rank, HEALTH_PEAK, KIB * stint_probe_number(probe, "VmHWM:"));
    raise_figure(rank, HEALTH_SWAPPED, KIB * stint_probe_number(probe, "VmSwap:"));
    consider_limit(rank, LIMITED_BY_ADDRESSES, KIB * stint_probe_number(probe, "VmPeak:"),
                   look->address_limit);
    consider_limit(rank, LIMITED_BY_DATA, KIB * stint_probe_number(probe, "VmData:"),
                   look->data_limit);
    look_at_shared_limits(ledger, look);
}

/* The steps that have ended since the last look share its gains evenly, with the step that is on.
 */
static void add_to_steps(struct ledger *ledger, const struct look *look,
                         const uint64_t gains[STEP_FIGURES])
{
    struct health_steps *steps = &ledger->record.steps;
    uint64_t *unfinished = ledger->tally.unfinished_step;
    if (look->steps <= steps->count) {
        stint_health_bin_add(unfinished, gains);
        return;
    }
    const struct step_span span = {steps->count + 1, look->steps};
    uint64_t ended[STEP_FIGURES];
    stint_health_steps_spread(steps, (struct step_span){span.first, span.first}, unfinished);
    for (int i = 0; i < STEP_FIGURES; i++) {
        const bool has_part = !look->is_at_end_of_step && i != HEALTH_PEAK;
        unfinished[i] = has_part ? gains[i] / (span.last - span.first + 2) : 0;
        ended[i] = gains[i] - unfinished[i];
    }
    stint_health_steps_spread(steps, span, ended);
}

/* A figure stays unknown until the file that it comes from has been read. */
static void add_to_record(struct rank_health *rank, const uint64_t gains[SUMMED_FIGURES],
                          bool knows_threads, bool knows_io)
{
    for (enum health_figure i = 0; i < SUMMED_FIGURES; i++) {
        const bool is_of_threads =
            i == HEALTH_RUNQUEUE || i == HEALTH_STARVED || i == HEALTH_FILES || i == HEALTH_PAGING;
        const bool is_of_io = i == HEALTH_READ || i == HEALTH_WRITTEN || i == HEALTH_IO_CALLS;
        const bool is_no_gain = i == HEALTH_PEAK || i == HEALTH_MPI || i == HEALTH_WAIT;
        if (!is_no_gain && (knows_threads || !is_of_threads) && (knows_io || !is_of_io))
            rank->of[i] = stint_figure_of(rank, i) + gains[i];
    }
}

void stint_ledger_add(struct ledger *ledger, const struct look *look)
{
    struct tally *tally = &ledger->tally;
    struct rank_health *rank = &ledger->record.rank;
    const struct usage before = ledger->last.usage;
    const uint64_t gap_ns = stint_elapsed(ledger->last.ns, look->ns);
    tally->looks++;
    tally->usual_gap_ns = stint_max(gap_ns, tally->usual_gap_ns - tally->usual_gap_ns / 4);

    const struct thread_gains threads = stint_look_at_threads(ledger, look);
    if (threads.alive) {
        raise_figure(rank, HEALTH_THREADS, threads.alive);
        stint_count_busy_threads(ledger, look, threads);
    }
    look_at_memory(ledger, look);
    struct io_counts io;
    const bool knows_io = look_at_io(ledger, look, &io);
    tally->is_using_disk = io.stored > 0;
    tally->disk_writes = stint_min(io.calls, io.stored / SMALLEST_PAGE);
    tally->has_lost_thread = threads.exited > 0;
    ledger->own_cpu_ns += threads.own_cpu_ns;
    uint64_t gains[SUMMED_FIGURES] = {
        [HEALTH_WALL] = gap_ns,
        [HEALTH_CPU] = raise_to(&ledger->programs_cpu_ns,
                                stint_elapsed(ledger->own_cpu_ns, look->usage.cpu_ns)),
        [HEALTH_FILES] = blocked_ns(ledger, threads, BLOCKED_ON_FILE, gap_ns),
        [HEALTH_PAGING] = blocked_ns(ledger, threads, BLOCKED_ON_PAGE, gap_ns),
        [HEALTH_READ] = io.read,
        [HEALTH_WRITTEN] = io.written,
        [HEALTH_IO_CALLS] = io.calls,
        [HEALTH_MAJOR_FAULTS] = stint_elapsed(before.major_faults, look->usage.major_faults),
        [HEALTH_MINOR_FAULTS] = stint_elapsed(before.minor_faults, look->usage.minor_faults),
        [HEALTH_PEAK] = stint_figure_of(rank, HEALTH_PEAK)};
    add_starvation(ledger, threads, gains);
    add_kernel_time(ledger, look, io, gains);
    settle_own_reading(ledger, look);

    add_to_record(rank, gains, threads.alive > 0, knows_io);
    add_to_steps(ledger, look, gains);
    declare(rank, HEALTH_IO_REGION, &tally->region);
    declare(rank, HEALTH_IO_CALL, &tally->call);
    declare(rank, HEALTH_IO_FILE, &tally->file);
    ledger->last = *look;
}

static void forget_gains(struct ledger *ledger, uint64_t steps)
{
    ledger->record = (struct health_record){.steps.count = steps};
    for (int i = 0; i < HEALTH_FIGURES; i++)
        ledger->record.rank.of[i] = UNKNOWN_FIGURE;
    memset(&ledger->tally, 0, sizeof ledger->tally);
    for (struct watched_thread *thread = ledger->threads;
         thread < ledger->threads + ledger->thread_count; thread++) {
        thread->gained = (struct thread_times){0, 0};
        thread->life_ns = 0;
        thread->unexplained_ns = 0;
        thread->writing_ns = 0;
    }
}

/* The first look takes in all that came before. The second gains nothing, and so fills a fresh
 * record with what is known. */
void stint_ledger_restart(struct ledger *ledger, const struct look *look)
{
    struct probe *probe = &ledger->probe;
    ledger->last = *look;
    forget_gains(ledger, look->steps);
    stint_ledger_add(ledger, look);
    forget_gains(ledger, look->steps);
    stint_probe_find_groups(probe);
    ledger->tally.throttled_before_ns = probe->cpu.limit ? stint_probe_group_throttled(probe) : 0;
    stint_ledger_add(ledger, look);
}
