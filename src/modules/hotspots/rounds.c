/* The sampler's thread makes a round ten to twenty times a second. It records each ring's samples,
 * accounts for the time that has none, and gives rings to new threads. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>

#include "base/key.h"
#include "core/run.h"
#include "modules/hotspots/rounds.h"
#include "profile/figures.h"
#include "session/background.h"

enum {
    MS = 1000000,
    LONGEST_GAP_NS = 50 * MS,
    LONGEST_ADDED_NS = 45 * MS,
    LONGEST_LOOK_NS = 10 * LONGEST_GAP_NS,
    SAMPLES_IN_GAP = 5,
    HASTY_GAP_NS = 10 * MS, /* This holds for a while after threads have come or gone. */
    HASTY_ROUNDS = 5,
    HASTY_RINGS = 8,
    LEAST_CPU_FOR_RING_NS = 2 * MS, /* Helper threads that only sleep get no ring. */
    UNWOUND_IN_ROUND = 4            /* It counts the blocked threads that are unwound. */
};

/* This is what a round knows. */
struct round {
    uint64_t gap_ns;   /* The time since the last look at blocked threads, or 0 for no look now. */
    uint64_t cpu_ns;   /* The whole process's, since the last round. */
    uint32_t thinning; /* One sample in so many is unwound, and stands for the others too. */
    unsigned unwound;
    bool has_lost_thread;
};

static uint64_t process_cpu_ns, last_round_ns, last_look_ns;
static uint64_t steady_since_ns; /* No thread has come or gone since then. */
static int64_t unsampled_ns;     /* The process's CPU time that belongs to no thread with a ring. */
static uint64_t others_ran_ns;   /* When a thread other than thread 0 was last seen to compute. */
static unsigned hasty_rounds;
/* A thread that is ending the process keeps its latest stack for a while. */
static pid_t held_thread;
static uint64_t held_until_ns;

static uint64_t usual_gap_ns(void)
{
    return stint_min(LONGEST_GAP_NS, SAMPLES_IN_GAP * stint_sampling.period_ns);
}

/* A round costs much the same for ten samples as for five, since it begins with cold caches. So the
 * gaps grow while the threads stay the same, unless the rate is so high that a ring could fill. */
static uint64_t added_gap_ns(void)
{
    enum { PART_OF_STEADY_TIME = 100 };
    return stint_sampling.period_ns < 1000 * MS / USUAL_SAMPLING_RATE
               ? 0
               : stint_min((last_round_ns - steady_since_ns) / PART_OF_STEADY_TIME,
                           LONGEST_ADDED_NS);
}

void stint_rounds_begin(void)
{
    process_cpu_ns = stint_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    steady_since_ns = last_round_ns = last_look_ns = stint_clock_ns(CLOCK_MONOTONIC);
    unsampled_ns = 0;
    hasty_rounds = HASTY_ROUNDS;
    stint_sampling.hasty_rings = HASTY_RINGS;
}

static void note_latest(struct sampled_thread *thread, uint32_t path,
                        const struct located_stack *stack)
{
    const struct sample_home home = stint_home_of(thread);
    if (home.thread == NO_TREE || (thread->id == held_thread && last_round_ns <= held_until_ns))
        return;
    stint_record_latest(home.thread, stack);
    thread->latest_at_ns = stack->count ? last_round_ns : 0;
    thread->latest_path = path;
}

/* A thread that only yields its processor is neither sampled nor blocked. Its last stack, from
 * another path, would then be shown as the place where it is stuck. */
static void withdraw_old_stack(struct sampled_thread *thread)
{
    enum { OLDEST_NS = 250 * MS };
    if (thread->latest_at_ns && last_round_ns - thread->latest_at_ns > OLDEST_NS &&
        stint_home_of(thread).path != thread->latest_path)
        note_latest(thread, 0, &(struct located_stack){.count = 0});
}

void stint_round_record_ending(pid_t id, const struct registers *registers)
{
    enum { HELD_NS = 2000 * MS };
    struct located_stack stack;
    const struct sampled_thread *thread = stint_sampled_thread(id);
    stint_locate_stack(&(struct stopped_thread){.registers = *registers}, &stack);
    stint_record_latest(stint_home_of(thread).thread, &stack);
    held_thread = id;
    held_until_ns = last_round_ns + HELD_NS;
}

static void record_sample(struct sampled_thread *thread, const struct skimmed_sample *sample,
                          uint32_t thinning)
{
    const uint64_t arrears_ns = stint_min(thread->arrears_ns, sample->ns);
    thread->arrears_ns -= arrears_ns;
    thread->unexplained_ns -= (int64_t)sample->ns;
    thread->skipped_ns += sample->ns + arrears_ns;
    if (++thread->skipped < thinning)
        return;
    struct located_stack stack;
    const struct stopped_thread stopped = stint_ring_sample(&thread->ring, sample->position);
    stint_locate_stack(&stopped, &stack);
    const size_t own = !sample->is_in_kernel;
    stint_record_time(&sample->home, stint_record_callers(stack.code + own, stack.count - own),
                      own ? stack.code[0] : stint_pseudo_code(IN_KERNEL), thread->skipped_ns);
    note_latest(thread, sample->home.path, &stack);
    thread->skipped_ns = thread->skipped = 0;
}

static void drain(struct sampled_thread *thread, uint32_t thinning)
{
    stint_skim(thread);
    const uint64_t end = ACQUIRE(thread->skimmed_up_to);
    for (const uint32_t added = ACQUIRE(thread->added); thread->taken != added;) {
        record_sample(thread, &thread->skimmed[thread->taken % MAX_SKIMMED], thinning);
        PUBLISH(thread->taken, thread->taken + 1);
    }
    PUBLISH(thread->ring.control->data_tail, end);
}

/* Records the whole periods by which a debt exceeds the slack, and takes them off it. */
static void settle(int64_t *debt_ns, uint64_t slack_ns, const struct sample_home *home,
                   enum pseudo_function function)
{
    const int64_t period_ns = (int64_t)stint_sampling.period_ns;
    if (*debt_ns < -period_ns - (int64_t)slack_ns)
        *debt_ns = -period_ns - (int64_t)slack_ns;
    const int64_t ns = (*debt_ns - (int64_t)slack_ns) / period_ns * period_ns;
    if (ns <= 0)
        return;
    stint_record_time(home, 0, stint_pseudo_code(function), (uint64_t)ns);
    *debt_ns -= ns;
}

/* The kernel drops the samples that fall within itself, so CPU time without samples is the
 * kernel's. That does not hold if the ring was full, or for a timer, whose signal may be blocked.
 */
static void account_for_cpu(struct sampled_thread *thread, uint64_t used_ns, uint32_t thinning)
{
    enum { LATEST_TIMER_NS = 20 * MS };
    const struct sample_home home = stint_home_of(thread);
    const bool may_have_lost = thread->ring.is_timed || stint_ring_is_full(&thread->ring);
    thread->unexplained_ns += (int64_t)used_ns;
    drain(thread, thinning);
    settle(&thread->unexplained_ns,
           thread->ring.is_timed ? LATEST_TIMER_NS : stint_sampling.period_ns / 2, &home,
           may_have_lost ? NOT_SAMPLED : IN_KERNEL);
}

/* The file holds "running", or a system call's number and arguments, the stack pointer and the
 * program counter. */
static bool read_blocked(struct sampled_thread *thread, struct registers *registers)
{
    char name[48];
    char text[256];
    snprintf(name, sizeof name, "task/%d/syscall", thread->id);
    stint_read_process_file(name, text, sizeof text);
    const char *last = strrchr(text, ' ');
    const char *before_last = last ? memrchr(text, ' ', (size_t)(last - text)) : NULL;
    if (!before_last)
        return false;
    registers->of[STACK_POINTER] = strtoull(before_last, NULL, 16);
    registers->of[PROGRAM_COUNTER] = strtoull(last, NULL, 16);
    thread->waits_for_thread = strtol(text, NULL, 10) == SYS_futex;
    return registers->of[PROGRAM_COUNTER] != 0;
}

/* Returns whether the thread is blocked. Its stack holds only if it has not run meanwhile. */
static bool look_at(struct sampled_thread *thread, struct round *round)
{
    struct stopped_thread stopped = {.lacks_registers = true};
    struct located_stack stack;
    const uint64_t cpu_ns = stint_clock_ns(stint_thread_clock(thread->id));
    if (!read_blocked(thread, &stopped.registers))
        return false;
    thread->blocked_under = 0;
    if (round->unwound++ >= UNWOUND_IN_ROUND)
        return true;
    stint_locate_stack(&stopped, &stack);
    if (stint_clock_ns(stint_thread_clock(thread->id)) == cpu_ns) {
        thread->is_seen_blocked = true;
        thread->blocked_under = stint_record_callers(stack.code, stack.count);
        note_latest(thread, stint_home_of(thread).path, &stack);
    }
    return true;
}

/* Blocked time counts for thread 0 and within regions, since other threads may just be idle. Nor
 * does it count while the thread waits for others that compute. */
static void account_for_blocking(struct sampled_thread *thread, uint64_t used_ns,
                                 struct round *round)
{
    const struct sample_home home = stint_home_of(thread);
    const bool counts = home.thread == 0 || (home.name && LOAD(home.name->kind) != NAME_ANCHOR);
    if (home.thread == NO_TREE || used_ns >= round->gap_ns - round->gap_ns / 50 ||
        (!counts && used_ns) || !(thread->is_seen_blocked || look_at(thread, round)))
        return;
    /* On a busy node, a thread that has work may get no processor for a while. */
    const bool do_others_compute =
        stint_elapsed(used_ns, round->cpu_ns) > round->gap_ns / 4 ||
        (home.thread == 0 && last_round_ns - others_ran_ns < LONGEST_LOOK_NS);
    if (counts && !(thread->waits_for_thread && do_others_compute))
        stint_record_time(&home, thread->blocked_under, stint_pseudo_code(BLOCKED), round->gap_ns);
}

/* What a thread has used before it was found goes to its first samples. */
static void give_ring(struct sampled_thread *thread)
{
    stint_open_ring_of(thread);
    if (thread->was_refused)
        return;
    if (thread->tree) {
        stint_advance_epoch(); /* The thread takes its bell as it catches up. */
        return;
    }
    thread->arrears_ns = stint_min(stint_min(thread->cpu_ns, 2 * usual_gap_ns() + LONGEST_ADDED_NS),
                                   unsampled_ns > 0 ? (uint64_t)unsampled_ns : 0);
    unsampled_ns -= (int64_t)thread->arrears_ns;
}

static void see_off(struct sampled_thread *thread, struct round *round)
{
    if (thread->ring.control)
        drain(thread, 1);
    unsampled_ns += thread->unexplained_ns + (int64_t)(thread->arrears_ns + thread->skipped_ns);
    round->has_lost_thread = true;
    stint_forget_sampled_thread(thread);
}

static void visit(struct sampled_thread *thread, struct round *round)
{
    const uint64_t cpu_ns = stint_clock_ns(stint_thread_clock(thread->id));
    const uint64_t used_ns = stint_elapsed(thread->cpu_ns, cpu_ns);
    if (!cpu_ns && !thread->tree) {
        see_off(thread, round);
        return;
    }
    thread->cpu_ns += used_ns;
    thread->is_seen_blocked &= used_ns == 0;
    if (used_ns >= LEAST_CPU_FOR_RING_NS && stint_home_of(thread).thread != 0 &&
        !stint_is_background_thread(thread->id))
        others_ran_ns = last_round_ns;
    if (thread->ring.control) {
        unsampled_ns -= (int64_t)used_ns;
        account_for_cpu(thread, used_ns, round->thinning);
    } else if (stint_is_background_thread(thread->id)) {
        unsampled_ns -= (int64_t)used_ns;
    } else if (!thread->was_refused && !thread->has_left &&
               (thread->tree || cpu_ns >= LEAST_CPU_FOR_RING_NS)) {
        give_ring(thread);
    }
    if (round->gap_ns)
        account_for_blocking(thread, used_ns, round);
    withdraw_old_stack(thread);
}

static void add_thread(void *unused, int id)
{
    (void)unused;
    stint_sampled_thread(id);
}

static void find_threads(bool is_sure)
{
    size_t known = 0;
    for (size_t i = 0; i < stint_sampling.count; i++)
        known += stint_sampling.all[i].id != 0;
    const uint32_t count = stint_own_thread_count();
    if (count && (is_sure || count != known)) {
        stint_list_numbers("/proc/self/task", add_thread, NULL);
        steady_since_ns = last_round_ns;
        hasty_rounds = known < MAX_SAMPLED_THREADS ? HASTY_ROUNDS : 0;
    }
}

void stint_make_round(bool is_due)
{
    enum { BUSY_THREADS_UNTHINNED = 3 };
    const uint64_t now_ns = stint_clock_ns(CLOCK_MONOTONIC);
    const uint64_t cpu_ns = stint_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    struct round round = {.gap_ns = is_due ? stint_min(now_ns - last_look_ns, LONGEST_LOOK_NS) : 0,
                          .cpu_ns = stint_elapsed(process_cpu_ns, cpu_ns)};
    /* The unwinding takes from one processor, so it must not grow with the number of threads. */
    round.thinning =
        1 + (uint32_t)(round.cpu_ns / BUSY_THREADS_UNTHINNED /
                       stint_max(now_ns - last_round_ns, stint_min(usual_gap_ns(), HASTY_GAP_NS)));
    process_cpu_ns += round.cpu_ns;
    unsampled_ns += (int64_t)round.cpu_ns;
    last_round_ns = now_ns;
    last_look_ns = is_due ? now_ns : last_look_ns;
    hasty_rounds -= is_due && hasty_rounds > 0;
    stint_sampling.hasty_rings = HASTY_RINGS;
    find_threads(false);
    for (size_t i = 0; i < stint_sampling.count; i++)
        if (stint_sampling.all[i].id)
            visit(&stint_sampling.all[i], &round);
    if (round.has_lost_thread)
        find_threads(true);
    const struct sample_home nowhere = stint_home_of(NULL);
    settle(&unsampled_ns, 2 * usual_gap_ns() / SAMPLES_IN_GAP + HASTY_GAP_NS, &nowhere,
           NOT_SAMPLED);
}

/* The gaps vary, so that the looks cannot keep step with a program that sleeps now and then. */
uint64_t stint_next_gap_ns(void)
{
    const uint64_t mean_ns =
        hasty_rounds ? stint_min(HASTY_GAP_NS, usual_gap_ns()) : usual_gap_ns();
    return added_gap_ns() + mean_ns / 2 + stint_mix(last_round_ns, 0) % mean_ns;
}
