/* Waiting and blame in virtual jobs, against the values that their clocks give. */
#include <pthread.h>

#include "report/diagnosis.h"
#include "report/findings.h"
#include "virtual_job.h"

#define ROOT "MPI_Init_thru_Finalize"
#define assert_within(got, wanted, slack) \
    assert_in_range(got, (wanted) - (slack), (wanted) + (slack))

enum { ROUNDS = 24 };

static const struct profile *job;
static char findings[4096];

/* Returns the job's waiting, which must be what the clocks give, and notes its causes. */
static uint64_t run(int count, void (*program)(void))
{
    struct diagnosis diagnosis;
    job = run_job(count, program, NULL);
    assert_non_null(stint_run_waiting(job));
    assert_true(stint_diagnose(job, &diagnosis));
    findings[0] = '\0';
    for (const struct finding *one = diagnosis.findings; one < diagnosis.findings + diagnosis.count;
         one++)
        if (one->kind == FINDING_IMBALANCE && stint_is_cause(one))
            snprintf(findings + strlen(findings), sizeof findings - strlen(findings), "%s\n",
                     one->text);
    stint_diagnosis_free(&diagnosis);
    assert_int_equal(stint_run_waiting(job)->figures.wait_ns, wait_in(ROOT));
    return wait_in(ROOT);
}

static void run_exactly(int count, void (*program)(void))
{
    const uint64_t wait_ns = run(count, program);
    assert_int_equal(wait_ns, true_wait_ns());
    assert_int_equal(stint_run_waiting(job)->figures.wait_error_ns, 0);
}

/* Each rank rounds its own figures. */
static void assert_all_blame_on(const char *region)
{
    assert_within(blame_on(region), true_wait_ns(), MOST_RANKS);
    assert_within(stint_run_waiting(job)->figures.blame_ns, true_wait_ns(), MOST_RANKS);
}

static void compute(bool is_slow)
{
    work("innocent", 20 * MS);
    work("guilty", is_slow ? 9 * MS : MS);
}

static void one_slow_rank(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == 2);
        allreduce(world());
    }
}

static void a_slow_rank_is_blamed_for_its_excess(void **state)
{
    run_exactly(4, one_slow_rank);
    assert_int_equal(wait_in("MPI_Allreduce"), 8 * MS * 3 * ROUNDS);
    assert_all_blame_on("guilty");
    assert_int_equal(stint_row_waiting(region_named("guilty"))->culprits[0].rank, 2);
    assert_contains(findings, "The ranks wait a mean of 144 ms (21% of the run) for rank 2");
    assert_contains(findings, "longer than the mean in guilty. Spread");
    assert_int_equal(occurrences(findings, "\n"), 1);
}

static void moving(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == round % ranks);
        allreduce(world());
    }
}

static void an_imbalance_that_moves_does_not_cancel(void **state)
{
    run_exactly(6, moving);
    assert_exactly(stint_stats_load_balance(&region_named(ROOT)->stats), 1);
    assert_all_blame_on("guilty");
    assert_contains(findings, "whichever rank is slowest");
}

static void halo_then_collective(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == round % ranks);
        swap_halos("MPI_Sendrecv");
        allreduce(world());
    }
}

static void a_halo_exchange_does_not_shift_the_blame(void **state)
{
    run_exactly(6, halo_then_collective);
    assert_int_equal(wait_in("MPI_Sendrecv"), 8 * MS * 2 * ROUNDS);
    assert_int_equal(wait_in("MPI_Allreduce"), 8 * MS * 3 * ROUNDS);
    assert_all_blame_on("guilty");
}

static void slow_in_turn(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        work("first", rank == 0 ? 10 * MS : MS);
        swap_halos("MPI_Sendrecv");
        work("second", rank == 1 ? 7 * MS : MS);
        swap_halos("MPI_Waitall");
        work("harmless", 2 * MS);
        allreduce(world());
    }
}

static void ranks_that_are_slow_in_turn_are_both_blamed(void **state)
{
    run_exactly(2, slow_in_turn);
    assert_int_equal(blame_on("first"), 9 * MS * ROUNDS);
    assert_int_equal(blame_on("second"), 6 * MS * ROUNDS);
    assert_contains(findings, "for rank 0");
    assert_contains(findings, "for rank 1");
}

static void uneven_but_healthy(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        work("land", (uint64_t)(1 + rank) * MS);
        work("sea", (uint64_t)(9 - rank) * MS);
        transfer(rank % 2 ? "MPI_Put" : "MPI_Get", 5 * MS);
        allreduce(world());
        GPTLstep();
    }
}

static void uneven_regions_that_cancel_and_long_transfers_are_no_waiting(void **state)
{
    assert_int_equal(run(4, uneven_but_healthy), 0);
    assert_string_equal(findings, "");
}

static void uneven_transfers(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(false);
        transfer("MPI_Put", rank == 1 ? 30 * MS : MS);
        allreduce(world());
    }
}

static void waiting_for_a_transfer_is_unattributed(void **state)
{
    run_exactly(4, uneven_transfers);
    assert_int_equal(wait_in("MPI_Put"), 0);
    assert_int_equal(stint_unattributed_ns(stint_run_waiting(job)), true_wait_ns());
    assert_contains(findings,
                    "that no rank's computing explains. Most waiting is in MPI_Allreduce");
}

static void only_halos(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == 1);
        swap_halos("MPI_Sendrecv");
    }
}

static void the_end_closes_a_run_without_collectives(void **state)
{
    run_exactly(5, only_halos);
    assert_all_blame_on("guilty");
}

static void steps_and_halos(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        swap_halos("MPI_Sendrecv");
        compute(rank == round % ranks);
        GPTLstep();
    }
}

/* Each delay is felt in the step after its cause. */
static void steps_serve_as_intervals(void **state)
{
    run_exactly(3, steps_and_halos);
    assert_all_blame_on("guilty");
}

static void steps_and_collectives(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == round % ranks);
        swap_halos("MPI_Sendrecv");
        if (round % 3 == 0)
            allreduce(world());
        GPTLstep();
    }
}

static void a_wait_that_two_series_see_counts_once(void **state)
{
    run_exactly(3, steps_and_collectives);
    assert_all_blame_on("guilty");
}

static void serial_phases(void)
{
    if (rank == 0)
        work("read", 300 * MS);
    broadcast(0);
    for (int round = 0; round < ROUNDS; round++) {
        compute(false);
        allreduce(world());
    }
    if (rank == 0)
        work("write", 200 * MS);
}

static void serial_phases_are_felt_in_a_broadcast_and_at_the_end(void **state)
{
    run_exactly(4, serial_phases);
    assert_int_equal(wait_in("MPI_Bcast"), 900 * MS);
    assert_int_equal(wait_in("MPI_Finalize"), 600 * MS);
    assert_int_equal(blame_on("read"), 900 * MS);
    assert_int_equal(blame_on("write"), 600 * MS);
    assert_contains(findings, "several regions: read (60%) and write (40%)");
}

static void changing_root(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == round % ranks);
        broadcast(round % ranks);
    }
}

static void broadcasts_serve_as_intervals(void **state)
{
    run_exactly(4, changing_root);
    assert_all_blame_on("guilty");
}

/* The air's ranks wait for each other, and the sea's for the air. */
static void coupled(void)
{
    const bool is_air = rank < 3;
    const struct team own = team_of(is_air ? 07 : 030);
    for (int round = 0; round < ROUNDS; round++) {
        for (int step = 0; step < 3; step++) {
            work(is_air ? "air" : "sea", 4 * MS);
            if (is_air)
                work("clouds", rank == step ? 3 * MS : 0);
            allreduce(own);
        }
        if (rank == 0)
            send_to(3);
        if (rank == 3)
            receive_from(0);
        allreduce(own);
    }
}

static void components_are_judged_apart_and_then_together(void **state)
{
    const uint64_t wait_ns = run(5, coupled);
    assert_within(wait_ns, true_wait_ns(), true_wait_ns() / 100);
    assert_within(wait_in("MPI_Recv"), 9 * MS * ROUNDS, MS);
    assert_true(blame_on("clouds") >= 3 * MS * 2 * 3 * ROUNDS);
    assert_int_equal(blame_on("sea"), 0);
    assert_contains(findings, "clouds");
}

static void rows_and_columns(void)
{
    const struct team row = team_of(rank < 2 ? 03 : 014);
    const struct team column = team_of(rank % 2 ? 012 : 05);
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == 3);
        allreduce(row);
        allreduce(column);
    }
}

static void a_delay_is_followed_from_rows_into_columns(void **state)
{
    run_exactly(4, rows_and_columns);
    assert_all_blame_on("guilty");
}

static void nested_groups(void)
{
    const struct team half = team_of(rank < 4 ? 017 : 0360);
    const struct team pair = team_of(3U << (rank & ~1));
    for (int round = 0; round < ROUNDS; round++) {
        work("outer", rank % 4 == round % 4 ? 9 * MS : MS);
        allreduce(half);
        work("inner", rank % 2 == round % 2 ? 3 * MS : MS);
        allreduce(pair);
    }
}

static void a_larger_group_levels_those_within_it(void **state)
{
    run_exactly(8, nested_groups);
    assert_within(blame_on("outer") + blame_on("inner"), true_wait_ns(), 2 * MOST_RANKS);
    assert_within(blame_on("outer"), 8 * MS * 6 * ROUNDS, true_wait_ns() / 10);
}

static void several_slow_ranks(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank >= 2 && rank <= 4);
        allreduce(world());
    }
}

static void ranks_that_are_equally_slow_are_all_named(void **state)
{
    run_exactly(6, several_slow_ranks);
    assert_contains(findings, "for ranks 2 to 4, which spend");
}

/* A rare region falls asleep between its calls, for the steps as well. */
static void rarely_slow(void)
{
    for (int round = 1; round <= 400; round++) {
        work("innocent", MS);
        if (round % 100 == 0) {
            GPTLstart("guilty");
            idle(rank == 1 ? 50 * MS : MS);
            allreduce(world());
            idle(rank == 0 ? 50 * MS : MS);
            GPTLstop("guilty");
        }
        allreduce(world());
        if (round % 10 == 0)
            GPTLstep();
    }
}

static void a_sleeping_path_wakes(void **state)
{
    run_exactly(2, rarely_slow);
    assert_all_blame_on("guilty");
}

static void with_own_run(void)
{
    compute(rank == 0);
    GPTLsetutr(GPTLclockgettime);
    GPTLinitialize();
    only_halos();
    GPTLfinalize();
    compute(rank == 1);
}

static void intervals_outlast_runs_and_clocks(void **state)
{
    const uint64_t wait_ns = run(2, with_own_run);
    assert_within(wait_ns, true_wait_ns(), 16 * MS);
    assert_within(blame_on("guilty"), wait_ns, MOST_RANKS);
}

static void with_reset_and_pause(void)
{
    work("warm up", rank ? SECOND : MS);
    allreduce(world());
    GPTLreset();
    one_slow_rank();
    GPTLdisable();
    allreduce(world());
    GPTLenable();
    one_slow_rank();
    GPTLdisable();
}

static void a_reset_forgets_and_a_pause_keeps_count(void **state)
{
    assert_int_equal(run(3, with_reset_and_pause), 8 * MS * 2 * 2 * ROUNDS);
    assert_int_equal(blame_on("warm up"), 0);
}

static void very_many_paths(void)
{
    char name[16];
    for (int i = 0; i < 6000; i++) {
        snprintf(name, sizeof name, "path%d", i);
        GPTLstart(name);
        idle(1);
        if (i == 5000)
            one_slow_rank();
        GPTLstop(name);
    }
}

static void slight_paths_give_way_to_those_that_matter(void **state)
{
    run_exactly(3, very_many_paths);
    assert_all_blame_on("guilty");
}

/* Most intervals are short, and one wait is as long as all the others together. */
static void more_than_the_log_holds(void)
{
    enum { MANY = 200000 };
    uint64_t seed = 1;
    for (int round = 0; round < MANY; round++) {
        const bool is_slow = (int)draw(&seed, 2) == rank;
        const uint64_t excess = round == MANY / 3 ? 800 * MS : draw(&seed, 8000);
        work("innocent", 20000);
        work(round == MANY / 3 ? "once" : "guilty", 1000 + (is_slow ? excess : 0));
        allreduce_after(is_slow ? 0 : excess);
    }
}

static void a_full_log_gives_an_estimate_with_an_error(void **state)
{
    const uint64_t wait_ns = run(2, more_than_the_log_holds);
    const uint64_t error_ns = (uint64_t)stint_run_waiting(job)->figures.wait_error_ns;
    assert_in_range(error_ns, true_wait_ns() / 1000, true_wait_ns() / 50);
    assert_within(wait_ns, true_wait_ns(), 3 * error_ns);
    assert_within(blame_on("once"), 800 * MS, 10000);
    assert_within(blame_on("guilty"), true_wait_ns() - 800 * MS, 3 * error_ns);
    assert_int_equal(blame_on("innocent"), 0);
    assert_contains(findings, "give or take");
}

/* Rank 1 has no room left for the group that it shares with rank 2. */
static void too_many_groups(void)
{
    for (int i = 1; rank == 1 && i < MOST_GROUPS; i++)
        team_of(03);
    const struct team team = rank ? team_of(06) : world();
    for (int round = 0; round < ROUNDS; round++) {
        compute(rank == 2);
        if (rank)
            allreduce(team);
    }
}

static void a_group_that_some_rank_lacks_is_left_to_the_world(void **state)
{
    run_exactly(3, too_many_groups);
    assert_int_equal(blame_on("guilty"), 8 * MS * 2 * ROUNDS);
}

static void turn_off_on_one_rank(void)
{
    if (rank == 1)
        setenv("GPTL_WAITING", "0", 1);
}

static void *reduce_on_thread(void *unused)
{
    allreduce(world());
    return unused;
}

static void with_call_on_thread(void)
{
    pthread_t thread;
    one_slow_rank();
    if (rank == 0 && pthread_create(&thread, NULL, reduce_on_thread, NULL) == 0)
        pthread_join(thread, NULL);
    else
        allreduce(world());
}

static void with_lone_reset(void)
{
    one_slow_rank();
    if (rank == 1)
        GPTLreset();
}

static void what_cannot_be_matched_is_not_split(void **state)
{
    assert_null(stint_run_waiting(run_job(3, one_slow_rank, turn_off_on_one_rank)));
    assert_null(stint_run_waiting(run_job(3, with_call_on_thread, NULL)));
    assert_null(stint_run_waiting(job = run_job(3, with_lone_reset, NULL)));
    assert_int_equal(job->total[TOTAL_RANKS_WITH_WAITING], 0);
    assert_null(stint_row_waiting(region_named("guilty")));
}

/* All ranks draw the same program, in which any rank may be slow in any region. */
static uint64_t program_seed;

static void random_program(void)
{
    static const char *const regions[] = {"a", "b", "c"};
    uint64_t seed = program_seed;
    for (int round = 0; round < 60; round++) {
        for (uint32_t i = draw(&seed, 4); i > 0; i--) {
            const char *region = regions[draw(&seed, 3)];
            const uint64_t excess = draw(&seed, 10) * MS;
            work(region, MS + ((int)draw(&seed, (uint32_t)ranks) == rank ? excess : 0));
        }
        if (draw(&seed, 2))
            GPTLstep();
        allreduce(world());
    }
}

static void waits_in_collectives_are_always_exact_and_explained(void **state)
{
    for (program_seed = 1; program_seed <= cases_to_try(20); program_seed++) {
        run_exactly(2 + (int)(program_seed % 7), random_program);
        assert_within(blame_on("a") + blame_on("b") + blame_on("c"), true_wait_ns(),
                      3 * MOST_RANKS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_slow_rank_is_blamed_for_its_excess),
        TEST(an_imbalance_that_moves_does_not_cancel),
        TEST(a_halo_exchange_does_not_shift_the_blame),
        TEST(ranks_that_are_slow_in_turn_are_both_blamed),
        TEST(uneven_regions_that_cancel_and_long_transfers_are_no_waiting),
        TEST(waiting_for_a_transfer_is_unattributed),
        TEST(the_end_closes_a_run_without_collectives),
        TEST(steps_serve_as_intervals),
        TEST(a_wait_that_two_series_see_counts_once),
        TEST(serial_phases_are_felt_in_a_broadcast_and_at_the_end),
        TEST(broadcasts_serve_as_intervals),
        TEST(components_are_judged_apart_and_then_together),
        TEST(a_delay_is_followed_from_rows_into_columns),
        TEST(a_larger_group_levels_those_within_it),
        TEST(ranks_that_are_equally_slow_are_all_named),
        TEST(a_sleeping_path_wakes),
        TEST(intervals_outlast_runs_and_clocks),
        TEST(a_reset_forgets_and_a_pause_keeps_count),
        TEST(slight_paths_give_way_to_those_that_matter),
        TEST(a_full_log_gives_an_estimate_with_an_error),
        TEST(a_group_that_some_rank_lacks_is_left_to_the_world),
        TEST(what_cannot_be_matched_is_not_split),
        TEST(waits_in_collectives_are_always_exact_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
