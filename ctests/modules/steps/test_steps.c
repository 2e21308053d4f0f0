/* Series: what goes into each step, and how they merge. */
#include "../../support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/threads.h"
#include "modules/steps/series.h"
#include "modules/steps/step_record.h"
#include "modules/steps/steps.h"
#include "profile/merge.h"
#include "profile/pack.h"
#include "session/capture.h"
#include "session/life.h"

static struct profile profile;

static void capture(void)
{
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
}

static const struct row *row_of(const char *name)
{
    for (uint32_t i = 0; i < profile.regions.count; i++)
        if (strcmp(stint_profile_text(&profile, profile.regions.rows[i].name), name) == 0)
            return &profile.regions.rows[i];
    fail_msg("no region %s", name);
    return NULL;
}

static void assert_bin(const struct bin *bin, uint64_t ns, uint64_t calls, uint64_t longest)
{
    assert_int_equal((uint64_t)bin->ns, ns);
    assert_int_equal(bin->calls, calls);
    assert_int_equal(bin->longest_call_ns, longest);
}

static void assert_all_add_up(void)
{
    for (const struct row *row = profile.regions.rows;
         row < profile.regions.rows + profile.regions.count; row++) {
        const struct bin later = stint_later_steps(stint_series_of(row));
        assert_true(stint_series_of(row)->first.ns + later.ns + stint_series_of(row)->rest.ns ==
                    row->stats.ns[TIME_TOTAL]);
        assert_int_equal(stint_series_of(row)->first.calls + later.calls +
                             stint_series_of(row)->rest.calls,
                         row->stats.count[COUNT_CALLS]);
    }
}

static void each_step_has_its_time_calls_and_longest_call(void **state)
{
    OK(GPTLstart("all"));
    spend("setup", 900);
    for (uint64_t step = 1; step <= 20; step++) {
        spend("solve", 100 - step);
        OK(GPTLstart("outer"));
        spend("solve", 10);
        OK(GPTLstop("outer"));
        if (step % 10 == 0) /* It falls asleep in between. */
            spend("output", 1000 * step);
        OK(GPTLstartstop_val("given", (double)step));
        OK(GPTLstep());
    }
    spend("solve", 7);
    capture();
    assert_all_add_up();
    assert_bin(&stint_series_of(row_of("solve"))->first, 109, 2, 99);
    assert_bin(&stint_series_of(row_of("solve"))->bins[3], 105, 2, 95);
    assert_bin(&stint_series_of(row_of("solve"))->rest, 7, 1, 7);
    assert_bin(&stint_series_of(row_of("output"))->bins[17], 0, 0, 0);
    assert_bin(&stint_series_of(row_of("output"))->bins[18], 20000, 1, 20000);
    assert_bin(&stint_series_of(row_of("all"))->bins[0], 108, 0, 0);
    assert_bin(&stint_series_of(row_of("given"))->bins[1], 3 * SECOND, 1, 3 * SECOND);
    assert_bin(&stint_steps_of(&profile)->first, 1009, 1, 1009);
    assert_int_equal(stint_steps_of(&profile)->slowest[1].number, 10);
    assert_int_equal(stint_series_of(row_of("setup"))->bin_count, 0);
    assert_int_equal(row_of("solve")->stats.longest_ns, 99);
    assert_int_equal(row_of("given")->stats.longest_ns, 20 * SECOND);
    assert_true(stint_stepper(&stint_self->tree)->awake_count == 6); /* Not setup. */
}

enum { NAMES = 6, STEPS = 1500 };

/* Against a table of every step. */
static void merged_steps_keep_their_sum_least_and_most(void **state)
{
    static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f"};
    static uint64_t ns[NAMES][STEPS + 1];
    uint64_t seed = 5;
    for (int step = 1; step <= STEPS; step++) {
        for (uint32_t i = 0; i < NAMES; i++) {
            for (int call = 0; call < 2 && draw(&seed, 1 + i * i) == 0; call++) {
                const uint64_t length = 1 + draw(&seed, 100000);
                const bool is_nested = draw(&seed, 2);
                OK(is_nested ? GPTLstart("outer") : 0);
                spend(names[i], length);
                OK(is_nested ? GPTLstop("outer") : 0);
                ns[i][step] += length;
            }
        }
        OK(GPTLstep());
    }
    capture();
    assert_all_add_up();
    for (int i = 0; i < NAMES; i++) {
        const struct series *series = stint_series_of(row_of(names[i]));
        assert_int_equal(series->shift, 4);
        for (uint32_t bin = 0; bin < series->bin_count; bin++) {
            struct bin wanted = {0};
            for (uint32_t step = 2 + 16 * bin; step < 18 + 16 * bin && step <= STEPS; step++)
                stint_bin_merge(
                    &wanted, &(struct bin){ns[i][step], 1, 0, 0, ns[i][step], {ns[i][step], 0, 0}});
            assert_true(series->bins[bin].ns == wanted.ns);
            assert_int_equal(series->bins[bin].samples, wanted.samples);
            assert_int_equal(series->bins[bin].least_ns, wanted.least_ns);
            assert_int_equal(series->bins[bin].most.value, wanted.most.value);
        }
        for (int place = 0; place < SLOWEST_STEPS; place++) {
            int slower = 0;
            for (int step = 2; step <= STEPS; step++)
                slower += ns[i][step] > series->slowest[place].time.value;
            assert_int_equal(slower, place);
            assert_int_equal(series->slowest[place].time.value,
                             ns[i][series->slowest[place].number]);
        }
    }
}

static pthread_barrier_t turn;

static void *work(void *unused)
{
    GPTLstart("worker");
    for (uint64_t round = 1; round <= 3; round++) {
        spend("work", 10 * round);
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
    }
    return unused;
}

/* Steps of 100 ns, in three of which the worker works. It never stops "worker". */
static void another_thread_follows_the_steps(void **state)
{
    pthread_t worker;
    pthread_barrier_init(&turn, NULL, 2);
    pthread_create(&worker, NULL, work, NULL);
    for (uint64_t round = 1; round <= 3; round++) {
        pthread_barrier_wait(&turn);
        for (uint64_t step = 0; step < round; step++) {
            pass(step ? 100 : 100 - 10 * round);
            OK(GPTLstep());
        }
        capture();
        pthread_barrier_wait(&turn);
    }
    pthread_join(worker, NULL);
    for (int has_exited = 0; has_exited < 2; has_exited++, capture()) {
        assert_all_add_up();
        assert_bin(&stint_series_of(row_of("work"))->first, 10, 1, 10);
        assert_bin(&stint_series_of(row_of("work"))->bins[0], 20, 1, 20);
        assert_bin(&stint_series_of(row_of("work"))->bins[1], 0, 0, 0);
        assert_bin(&stint_series_of(row_of("work"))->bins[2], 30, 1, 30);
        assert_int_equal(stint_series_of(row_of("work"))->bins[2].most.thread,
                         row_of("work")->stats.first_seen.thread);
        for (int bin = 0; bin < 5; bin++)
            assert_bin(&stint_series_of(row_of("worker"))->bins[bin], 100, 0, 0);
    }
}

static bool is_over;

static void *step_for_ever(void *unused)
{
    while (!LOAD(is_over)) {
        spend("busy", 5);
        GPTLstep();
    }
    return unused;
}

static void a_snapshot_adds_up_while_threads_step(void **state)
{
    pthread_t threads[2];
    OK(GPTLstep());
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, step_for_ever, NULL);
    for (int i = 0; i < 300 || stint_steps_of(&profile)->steps < 2000; i++) {
        capture();
        assert_all_add_up();
    }
    STORE(is_over, true);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

static void a_named_region_ends_steps(void **state)
{
    setenv("GPTL_STEP_REGION", "MPI_Send", 1);
    OK(GPTLinitialize());
    for (uint64_t step = 1; step <= 12; step++) {
        spend("solve", step);
        OK(GPTLstep()); /* The environment has the say. */
        call_mpi(50, 8);
    }
    capture();
    assert_int_equal(stint_steps_of(&profile)->steps, 12);
    assert_bin(&stint_steps_of(&profile)->bins[10], 62, 1, 62);
    assert_bin(&stint_series_of(row_of("MPI_Send"))->bins[10], 50, 1, 50);
}

static void resets_keep_the_sums_right(void **state)
{
    FAILS(GPTLstep());
    assert_contains(messages(), "cannot end a step: the library is not initialised");
    OK(GPTLinitialize());
    for (int step = 1; step <= 300; step++) {
        OK(step == 201 ? GPTLreset() : step == 251 ? GPTLreset_timer("b") : 0);
        spend("a", 3);
        spend("b", 4);
        OK(GPTLstep());
    }
    OK(GPTLdisable() | GPTLstep() | GPTLenable());
    capture();
    assert_all_add_up();
    assert_int_equal(stint_steps_of(&profile)->steps, 100);
    assert_bin(&stint_series_of(row_of("a"))->first, 3, 1, 3);
    assert_bin(&stint_series_of(row_of("b"))->bins[48], 0, 0, 0);
    assert_bin(&stint_series_of(row_of("b"))->bins[49], 4, 1, 4);
    OK(GPTLfinalize() | GPTLinitialize());
    capture();
    assert_null(stint_steps_of(&profile));
}

static void steps_go_on_through_the_runs_of_a_job(void **state)
{
    struct process_report report;
    stint_life_watch();
    call_mpi(1000, 8);
    for (int run = 0; run < 2; run++) {
        OK(GPTLinitialize());
        for (int step = 0; step < 3; step++) {
            call_mpi(10, 8);
            OK(GPTLstep());
        }
        OK(GPTLfinalize());
        call_mpi(200, 8);
    }
    OK(stint_life_end_watch(&report));
    stint_profile_free(&profile);
    OK(stint_profile_of_report(&report, 0, &profile));
    stint_snapshot_free(&report.snapshot);
    const struct series *series = stint_series_of(row_of("MPI_Send"));
    assert_all_add_up();
    assert_int_equal(series->steps, 6);
    assert_bin(&series->first, 1010, 2, 1000);
    assert_bin(&series->bins[2], 210, 2, 200);
    assert_bin(&series->rest, 200, 1, 200);
}

static void ranks_of_different_lengths_merge_in_any_order(void **state)
{
    static const uint64_t steps[] = {100, 1000, 1};
    struct profile ranks[3];
    struct packet packets[2];
    for (uint32_t rank = 0; rank < 3; rank++) {
        OK(GPTLinitialize());
        for (uint64_t step = 1; step <= steps[rank]; step++) {
            spend("solve", step == 42 ? 5000 - rank : 10 + 10 * rank);
            OK(GPTLstep());
        }
        OK(stint_capture_profile(rank, &ranks[rank]) | GPTLfinalize());
    }
    for (int order = 0; order < 2; order++) {
        stint_profile_free(&profile);
        for (int i = 0; i < 3; i++)
            assert_true(stint_profile_merge(&profile, &ranks[order ? 2 - i : i]));
        packets[order] = stint_profile_pack(&profile);
    }
    assert_int_equal(packets[0].size, packets[1].size);
    stint_profile_free(&profile);
    assert_true(stint_profile_unpack(packets[0], &profile));
    const struct series *series = stint_series_of(row_of("solve"));
    assert_memory_equal(packets[0].bytes, packets[1].bytes, packets[0].size);
    assert_all_add_up();
    assert_exactly(stint_bin_mean(&series->first), 20);
    assert_exactly(stint_bin_mean(&series->bins[0]), 15);
    assert_int_equal(series->bins[0].most.rank, 1);
    assert_int_equal(series->bins[12].samples, 3 + 8);
    assert_exactly(stint_bin_mean(&series->bins[13]), 20);
    assert_true(series->slowest[0].number == 42 && series->slowest[0].time.rank == 0 &&
                series->slowest[1].number == 2);
    for (int i = 0; i < 3; i++)
        stint_profile_free(&ranks[i]);
    free(packets[0].bytes);
    free(packets[1].bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(each_step_has_its_time_calls_and_longest_call),
        TEST_IN_RUN(merged_steps_keep_their_sum_least_and_most),
        TEST_IN_RUN(another_thread_follows_the_steps),
        TEST_IN_RUN(a_snapshot_adds_up_while_threads_step),
        TEST(a_named_region_ends_steps),
        TEST(resets_keep_the_sums_right),
        TEST(ranks_of_different_lengths_merge_in_any_order),
        TEST(steps_go_on_through_the_runs_of_a_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
