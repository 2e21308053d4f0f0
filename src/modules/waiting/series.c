/* Records the intervals of each series, and is the module's part in a run. */
#include "modules/waiting/series.h"

#include <pthread.h>

#include "core/threads.h"
#include "modules/health/ranks.h"
#include "modules/hotspots/recent.h"
#include "modules/waiting/accounts.h"
#include "modules/waiting/conference.h"
#include "modules/waiting/log.h"
#include "session/module.h"

_Static_assert((int)MOST_SERIES <= MOST_MARKS, "each series may have a mark");

/* An open mark costs every scan some time. A loose series gives its own up once its group has
 * synchronised so often within one of its intervals. */
enum { PATIENCE_OF_LOOSE_SERIES = 64 };
enum { SAMPLES_AT_ONCE = 16 };

/* Ranks that have just synchronised are level. So a synchronising call also restarts the intervals
 * of the groups within its own, which then follow its mark. */
struct series {
    struct series *leader;       /* Its interval began at this one's mark. */
    struct mark *mark;           /* It is open while the series is its own leader. */
    uint64_t covered, followers; /* These have a bit for each series. */
    unsigned times_covered;
};

static struct series all_series[MOST_SERIES];
static struct recording recording;
static struct mark *marks;

static bool is_recording, is_given_up;
static pthread_t owner;
static struct thread *followed; /* This is the owner's tree, or null between runs. */
static uint64_t tick_scale, sample_cursor, heard_bell;

static bool is_synchronising(unsigned number)
{
    return number % 2 == SYNCHRONISING && number != stint_series_number(WORLD_GROUP, STEPS);
}

static uint64_t bit_of(const struct series *series)
{
    return UINT64_C(1) << (series - all_series);
}

static void follow(struct series *series, struct series *leader)
{
    if (series->leader == series)
        stint_mark_close(series->mark);
    if (series->leader)
        series->leader->followers &= ~bit_of(series);
    series->leader = leader;
    leader->followers |= bit_of(series);
    if (leader == series)
        stint_mark_open(series->mark);
}

static void add_series(unsigned number, struct series *leader)
{
    struct series *series = &all_series[number];
    *series = (struct series){.mark = &marks[number]};
    series->covered = bit_of(series);
    follow(series, leader ? leader : series);
}

/* Makes a series its own leader, and that of the series that it covers. */
static NOINLINE void take_the_lead(struct series *leader)
{
    for (uint64_t left = leader->covered & ~leader->followers; left; left &= left - 1) {
        struct series *series = &all_series[__builtin_ctzll(left)];
        const bool is_loose = !is_synchronising((unsigned)(series - all_series));
        if (is_loose && series->leader == series &&
            ++series->times_covered < PATIENCE_OF_LOOSE_SERIES)
            continue;
        for (uint64_t orphans = series->followers; orphans; orphans &= orphans - 1)
            follow(&all_series[__builtin_ctzll(orphans)], leader);
        follow(series, leader);
    }
}

/* Returns its length, by a fresh reading of the scale. */
static NOINLINE uint64_t keep_interval(unsigned number, const struct mark *mark, uint64_t now,
                                       const struct site *closing)
{
    tick_scale = stint_clock_scale();
    struct interval head = {.number = recording.events[number],
                            .length_ns = stint_mark_length_ns(mark, now, tick_scale),
                            .series = (uint16_t)number,
                            .closing_account = closing ? stint_account_of_site(closing) : 0};
    if (head.closing_account) {
        head.closing_ns = stint_ticks_to_ns(closing->node->region->latest, tick_scale);
        stint_accounts[head.closing_account].synchronises = true;
    }
    stint_log_add(&head, mark, tick_scale);
    return head.length_ns;
}

/* Samples within MPI say nothing of the work. */
static NOINLINE void add_samples(void)
{
    struct recent_sample samples[SAMPLES_AT_ONCE];
    heard_bell = LOAD(*followed->bell);
    for (size_t count = 0;
         (count = stint_recent_samples(&sample_cursor, samples, SAMPLES_AT_ONCE));) {
        for (size_t i = 0; i < count; i++) {
            const uint16_t account = stint_account_of_node(samples[i].on);
            if (account && !stint_accounts[account].is_mpi)
                stint_marks_add_sample(
                    (struct kept_sample){stint_gain(account, samples[i].ns), samples[i].code});
        }
    }
}

static ALWAYS_INLINE void scan(uint64_t now)
{
    stint_accounts_scan(followed, now);
    if (UNLIKELY(LOAD(*followed->bell) != heard_bell))
        add_samples();
}

/* `closing` is the site of a synchronising call, or null. */
static ALWAYS_INLINE void end_interval(unsigned number, uint64_t now, const struct site *closing,
                                       bool is_measured)
{
    struct series *series = &all_series[number];
    const struct mark *mark = series->leader->mark;
    const uint32_t open_count = stint_open_marks.count;
    stint_raise_guard();
    recording.events[number]++;
    is_measured = is_measured && !mark->is_spoilt;
    const uint64_t ns = LIKELY(is_measured) ? stint_mark_length_ns(mark, now, tick_scale) : 0;
    const bool is_kept = is_measured && stint_is_drawn(recording.events[number], ns);
    /* The only open mark need not get what it is about to drop. */
    if (LIKELY(!is_kept && open_count == 1 && series->leader == series))
        stint_open_marks.count = 0;
    scan(now);
    stint_open_marks.count = open_count;
    recording.measured_ns[number] +=
        UNLIKELY(is_kept) ? keep_interval(number, mark, now, closing) : ns;
    if (UNLIKELY(series->covered & ~series->followers))
        take_the_lead(series);
    series->times_covered = 0;
    stint_mark_restart(series->mark, now);
    stint_lower_guard();
}

static uint64_t present(void)
{
    return stint_clock_read(followed->measures.clock);
}

bool stint_waiting_is_recording(void)
{
    return LOAD(is_recording);
}

bool stint_waiting_is_owner(void)
{
    return ACQUIRE(is_recording) && pthread_equal(pthread_self(), owner);
}

bool stint_waiting_admits_caller(void)
{
    if (LOAD(is_recording) && !stint_waiting_is_owner())
        STORE(is_given_up, true);
    return stint_waiting_is_owner();
}

static COLD void end_unmeasured_interval(unsigned number)
{
    if (!stint_waiting_admits_caller())
        return;
    if (stint_current_thread() && stint_self == followed)
        end_interval(number, present(), NULL, false);
    else
        recording.events[number]++;
}

void stint_waiting_end_interval(unsigned series, const struct traffic *traffic)
{
    if (UNLIKELY(!traffic || stint_self != LOAD(followed))) {
        end_unmeasured_interval(series);
        return;
    }
    const struct node *node = traffic->site.node;
    end_interval(series, node->started + node->region->latest,
                 is_synchronising(series) ? &traffic->site : NULL, true);
}

static void end_step(struct thread *self, uint64_t number, uint64_t ticks)
{
    (void)number;
    if (self == LOAD(followed))
        end_interval(stint_series_number(WORLD_GROUP, STEPS), ticks, NULL, true);
}

static uint64_t series_of_groups(uint32_t groups)
{
    uint64_t series = 0;
    for (int group = 0; group < MOST_GROUPS; group++)
        series |= groups >> group & 1 ? UINT64_C(3) << stint_series_number(group, 0) : 0;
    return series;
}

int stint_waiting_add_group(const struct group *group, uint32_t within, uint32_t around)
{
    if (recording.group_count == MOST_GROUPS)
        return NO_GROUP;
    const int number = recording.group_count++;
    struct series *leader = number == WORLD_GROUP ? NULL : &all_series[0];
    recording.groups[number] = *group;
    around |= 1U << WORLD_GROUP;
    for (int outer = 0; leader && outer < number; outer++) {
        struct series *series = &all_series[stint_series_number(outer, SYNCHRONISING)];
        if (!(around >> outer & 1))
            continue;
        series->covered |= series_of_groups(1U << number);
        if ((int64_t)(series->leader->mark->began - leader->mark->began) > 0)
            leader = series->leader;
    }
    struct series *synchronising = &all_series[stint_series_number(number, SYNCHRONISING)];
    add_series(stint_series_number(number, SYNCHRONISING), leader);
    add_series(stint_series_number(number, LOOSE), leader);
    synchronising->covered = series_of_groups(within | 1U << number);
    return number;
}

/* The next functions follow the owner from one run's tree to the next. */

static void join_thread(struct thread *self)
{
    if (!stint_waiting_is_owner())
        return;
    STORE(followed, self);
    const uint64_t now = present();
    tick_scale = stint_clock_scale();
    stint_marks_resume(now);
    stint_accounts_follow(self, now);
    recording.thread_number = self->number;
}

static void leave_tree(uint64_t now)
{
    stint_marks_pause(now, tick_scale);
    stint_accounts_follow(NULL, now);
    STORE(followed, NULL);
}

static void pause_run(void)
{
    if (stint_self != LOAD(followed))
        return;
    const uint64_t now = present();
    stint_raise_guard();
    scan(now);
    tick_scale = stint_clock_scale();
    leave_tree(now);
    stint_lower_guard();
}

/* The owner has exited, or another thread has ended the run. */
static void lose_tree(struct thread *self)
{
    if (self != LOAD(followed))
        return;
    for (uint32_t i = 0; i < stint_open_marks.count; i++)
        stint_open_marks.all[i]->is_spoilt = true;
    leave_tree(0);
}

static void wake_node(struct thread *self, struct node *node)
{
    if (node->slow_reasons & SLOW_RESTING && self == LOAD(followed))
        stint_account_wake(node);
    node->slow_reasons &= (uint8_t)~SLOW_RESTING;
}

static void restart_marks(void)
{
    const uint64_t now = present();
    for (uint32_t i = 0; i < stint_open_marks.count; i++)
        stint_mark_restart(stint_open_marks.all[i], now);
}

static void reset_node(struct thread *self, struct node *node)
{
    if (self != LOAD(followed))
        return;
    stint_account_reset(node);
    if (node != &self->root)
        return;
    stint_log_clear();
    memset(recording.measured_ns, 0, sizeof recording.measured_ns);
    restart_marks();
}

static void release_marks(void)
{
    stint_open_marks.count = 0;
    stint_pages_unmap(marks, MOST_SERIES * sizeof *marks);
    marks = NULL;
}

static void begin_job(int rank, int size)
{
    struct thread *self = stint_current_thread();
    if (size < 2 || !self || !stint_setting("GPTL_WAITING"))
        return;
    marks = stint_pages_map(MOST_SERIES * sizeof *marks);
    if (!marks || !stint_accounts_open() || !stint_log_open())
        return;
    const struct group world = stint_group_around(rank, size);
    const unsigned steps = stint_series_number(WORLD_GROUP, STEPS);
    recording = (struct recording){0};
    stint_waiting_add_group(&world, 0, 0);
    add_series(steps, NULL);
    all_series[0].covered |= bit_of(&all_series[steps]);
    owner = pthread_self();
    STORE(is_given_up, false);
    PUBLISH(is_recording, true);
    stint_raise_guard();
    join_thread(self);
    scan(present()); /* This drops the samples from before the job. */
    restart_marks();
    stint_lower_guard();
}

static void end_job(bool was_timed)
{
    if (!stint_waiting_admits_caller() || !stint_current_thread() || stint_self != followed)
        STORE(is_given_up, true);
    else if (was_timed)
        stint_waiting_end_interval(0, stint_thread_sites(&followed->tree)->latest);
    else
        end_interval(0, present(), NULL, true);
    STORE(followed, NULL);
    STORE(is_recording, false);
}

/* Every rank comes here, whatever it has recorded. */
static void confer(const struct channel *channel, struct snapshot *snapshot)
{
    release_marks();
    stint_confer(channel, !LOAD(is_given_up) && stint_accounts_are_whole() ? &recording : NULL,
                 snapshot);
    stint_log_close();
    stint_accounts_close();
}

static void finish_profile(struct profile *profile)
{
    const struct run_waiting *run = stint_run_waiting(profile);
    profile->total[TOTAL_RANKS_WITH_WAITING] = run != NULL;
    if (run)
        stint_health_set_waiting(profile, (uint64_t)run->figures.wait_ns);
}

const struct module stint_waiting_module = {
    .core = {.join_thread = join_thread,
             .free_tree = lose_tree,
             .exit_thread = lose_tree,
             .reset_node = reset_node,
             .wake_node = wake_node},
    .end_step = end_step,
    .pause = pause_run,
    .begin_job = begin_job,
    .end_job = end_job,
    .confer = confer,
    .finish_profile = finish_profile,
};
