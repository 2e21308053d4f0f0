/* The library's side of the MPI wrappers, with exact times and no MPI. */
#include "../support.h"

#include "modules/mpi/traffic.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "session/capture.h"
#include "session/life.h"
#include "settings/options.h"

static void watch(void)
{
    stint_life_announce_wrappers();
    stint_life_ensure_run();
    stint_life_watch_job();
}

static const char *final_report(void)
{
    struct process_report report;
    OK(stint_life_end_watch(&report));
    FILE *out = fopen("final", "w");
    assert_true(stint_write_process_text(out, &report));
    fclose(out);
    stint_snapshot_free(&report.snapshot);
    return file_text("final");
}

static void the_final_report_covers_every_run(void **state)
{
    watch();
    call_mpi(1 * SECOND, 10);
    for (int run = 0; run < 2; run++) {
        OK(GPTLsetoption(GPTLprint_method, GPTLfull_tree));
        OK(GPTLsetoption(GPTLoverhead, 0));
        OK(GPTLinitialize());
        OK(GPTLstart("step"));
        call_mpi(2 * SECOND, 100);
        OK(GPTLstop("step"));
        assert_int_equal(count_of("MPI_Send", 0), 1);
        OK(GPTLfinalize());
        assert_false(GPTLis_initialized());
        call_mpi(4 * SECOND, 25);
    }
    assert_contains(
        final_report(),
        "     Wall      max      min AVG_MPI_BYTES\n"
        "  MPI_Init_thru_Finalize        1     -      13.000   13.000   13.000       -      \n"
        "*   MPI_Send                    3     -       9.000    4.000    1.000    2.000e+01\n"
        "    step                        2     -       4.000    2.000    2.000       -      \n"
        "*     MPI_Send                  2     -       4.000    2.000    2.000    1.000e+02\n");
    assert_string_equal(messages(), "");
}

static void joined_runs_keep_their_errors_and_their_largest_tree(void **state)
{
    struct process_report run, so_far, whole;
    watch();
    OK(GPTLinitialize());
    for (int i = 0; i < 2000; i++) {
        char name[32];
        snprintf(name, sizeof name, "region_%d", i);
        spend(name, 1);
    }
    FAILS(GPTLstop("stray"));
    OK(stint_capture_unnamed(&run));
    OK(GPTLfinalize());
    OK(stint_life_capture_so_far(&so_far));
    OK(stint_life_end_watch(&whole));
    assert_int_equal(so_far.errors, 1);
    assert_int_equal(whole.errors, 1);
    assert_int_equal(whole.name_bytes, run.name_bytes);
    assert_int_equal(whole.snapshot.threads->tree_bytes, run.snapshot.threads->tree_bytes);
    assert_int_equal(whole.snapshot.threads->lookup_slots, run.snapshot.threads->lookup_slots);
    stint_snapshot_free(&run.snapshot);
    stint_snapshot_free(&so_far.snapshot);
    stint_snapshot_free(&whole.snapshot);
}

static void the_implicit_root_takes_no_depth_and_outlives_a_reset(void **state)
{
    OK(GPTLsetoption(GPTLdepthlimit, 1));
    OK(GPTLinitialize());
    watch();
    pass(SECOND);
    OK(GPTLreset());
    OK(GPTLstart("top"));
    call_mpi(2 * SECOND, 1);
    OK(GPTLstop("top"));
    const char *report = final_report();
    assert_contains(report, "\n  MPI_Init_thru_Finalize        1     -       2.000");
    assert_contains(report, "\n    top                         1     -       2.000");
    assert_lacks(report, "MPI_Send");
}

static void the_implicit_root_causes_no_message(void **state)
{
    OK(GPTLinitialize());
    OK(GPTLstart("setup"));
    watch();
    OK(GPTLstop("setup"));
    spend("work", 3 * SECOND);
    assert_contains(final_report(), "\n!   MPI_Init_thru_Finalize        1     -       3.000");
    assert_string_equal(messages(), "");
}

static void a_call_survives_what_other_threads_do_meanwhile(void **state)
{
    static struct mpi_function function = {"MPI_Recv", 0};
    struct traffic *entered = stint_call_enter(&function, NO_ORIGIN);
    OK(GPTLdisable());
    assert_non_null(stint_call_leave(&function, entered));
    assert_null(stint_call_enter(&function, NO_ORIGIN));
    OK(GPTLenable());
    assert_false(is_on("MPI_Recv"));
    entered = stint_call_enter(&function, NO_ORIGIN);
    OK(GPTLreset());
    assert_null(stint_call_leave(&function, entered));
    entered = stint_call_enter(&function, NO_ORIGIN);
    OK(GPTLfinalize());
    assert_null(stint_call_leave(&function, entered));
    assert_null(stint_call_enter(&function, NO_ORIGIN));
    assert_string_equal(messages(), "");
}

/* Three ranks take 10 s each, of which they are busy for 2, 8 and 5. */
static void the_summary_gives_balance_and_efficiency(void **state)
{
    const uint64_t busy[] = {2, 8, 5};
    struct profile all = {0};
    stint_life_announce_wrappers();
    for (uint32_t rank = 0; rank < 3; rank++) {
        struct profile one;
        OK(GPTLinitialize());
        OK(GPTLstart("step"));
        spend("physics", busy[rank] * SECOND);
        OK(GPTLstart("halo"));
        call_mpi((10 - busy[rank]) * SECOND, 1000 * rank);
        OK(GPTLstop("halo"));
        OK(GPTLstop("step"));
        OK(stint_capture_profile(rank, &one));
        OK(GPTLfinalize());
        assert_true(stint_notes_set(&one, NOTE_HOST, rank, "", rank == 1 ? "slow" : "fast"));
        assert_true(stint_profile_merge(&all, &one));
        stint_profile_free(&one);
    }
    FILE *out = fopen("summary", "w");
    assert_true(stint_write_summary_text(out, &all) && stint_write_json(out, &all));
    fclose(out);
    stint_profile_free(&all);
    const char *text = file_text("summary");
    assert_contains(text, "  in_MPI  balance comm_eff   busymax   rank host  region\n"
                          "   50.0%    62.5%    80.0%     8.000      1 slow  step\n");
    assert_contains(text, "\"mpi_s\":15,\"bytes_sent\":0,");
    assert_contains(text, "\"busiest\":{\"s\":8,\"rank\":1,\"thread\":0},\"load_balance\":0.625,"
                          "\"communication_efficiency\":0.8,");
    assert_contains(text, "\"sizes_sent\":[[0,1],[512,1],[1024,1]],\"sizes_received\":[]");
}

static void sets_of_ranks_are_read(void **state)
{
    static const char *const refused[] = {
        "", "1,", "-1", "3-2", "0-8:0", "1:2", "1 2", "x", "99999999999999999999"};
    char members[14] = "";
    bool is_member = false;
    for (int rank = 0; rank < 13; rank++) {
        assert_true(stint_rank_set_holds("0, 2-3,6-12:3", rank, &is_member));
        members[rank] = is_member ? 'x' : '.';
    }
    assert_string_equal(members, "x.xx..x..x..x");
    assert_true(stint_rank_set_holds("NONE", 0, &is_member) && !is_member);
    assert_true(stint_rank_set_holds("all", 7, &is_member) && is_member);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_false(stint_rank_set_holds(refused[i], 0, &is_member));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_final_report_covers_every_run),
        TEST(joined_runs_keep_their_errors_and_their_largest_tree),
        TEST(the_implicit_root_takes_no_depth_and_outlives_a_reset),
        TEST(the_implicit_root_causes_no_message),
        TEST_IN_RUN(a_call_survives_what_other_threads_do_meanwhile),
        TEST(the_summary_gives_balance_and_efficiency),
        TEST(sets_of_ranks_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
