/* Each finding on a run where it must appear, and on one where it must not. */
#include "../support.h"

#include "modules/steps/series.h"
#include "profile/merge.h"
#include "profile/notes.h"
#include "report/findings.h"
#include "session/capture.h"

static char *text;

static const char *findings_of(struct profile *profile)
{
    size_t size = 0;
    free(text);
    FILE *out = open_memstream(&text, &size);
    stint_put_headline(out, profile);
    stint_put_findings(out, profile, "");
    fclose(out);
    stint_profile_free(profile);
    return text;
}

/* In a script, "name(" starts a region and ")" stops it. A number is that many milliseconds of
 * work, or after '~' of waiting in MPI. */
static void play(const char *script, bool has_wrappers)
{
    char open[4][16];
    int depth = 0;
    for (char *end = NULL; *script; script += strspn(script, " ")) {
        const size_t length = strspn(script, "abcdefghijklmnopqrstuvwxyz");
        if (length) {
            snprintf(open[depth], sizeof *open, "%.*s", (int)length, script);
            OK(GPTLstart(open[depth++]));
            script += length + 1;
        } else if (*script == ')') {
            OK(GPTLstop(open[--depth]));
            script++;
        } else {
            const uint64_t ns = strtoull(script + (*script == '~'), &end, 10) * MS;
            if (*script == '~' && has_wrappers)
                call_mpi(ns, 0);
            else
                pass(ns);
            script = end;
        }
    }
}

static const char *job(bool has_wrappers, const char *const *scripts)
{
    struct profile all = {0};
    for (uint32_t rank = 0; scripts[rank]; rank++) {
        struct profile own;
        OK(GPTLinitialize());
        OK(GPTLstart("run"));
        play(scripts[rank], has_wrappers);
        OK(GPTLstop("run"));
        OK(stint_capture_profile(rank, &own));
        OK(GPTLfinalize());
        own.total[TOTAL_RANKS_WITH_WRAPPERS] = has_wrappers;
        for (enum note_kind kind = NOTE_RUN; kind <= NOTE_HOST; kind++)
            stint_notes_remove(&own, kind, "");
        assert_true(stint_profile_merge(&all, &own));
        stint_profile_free(&own);
    }
    return findings_of(&all);
}

#define JOB(has_wrappers, ...) job(has_wrappers, (const char *[]){__VA_ARGS__, NULL})

static void balanced_components_are_no_imbalance(void **state)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        assert_lacks(
            JOB(wraps, "air(1000) ~100", "air(1000) ~100", "sea(1000) ~100", "sea(1000) ~100"),
            "uneven");
        assert_contains(text, "air 1.00 s on 2 of 4 ranks (45%)");
        assert_lacks(JOB(wraps, "air(900)", "sea(900)", "air(900)", "air(900)", "sea(900)"),
                     "uneven");
        assert_lacks(JOB(wraps, "wind(300) rain(700)", "wind(300) rain(700)", "sea(1000)"),
                     "uneven");
        assert_lacks(JOB(wraps, "air(solve(900) 100)", "sea(solve(100) 900)"), "uneven");
        assert_lacks(JOB(wraps, "air(600) land(400)", "air(600) ice(400)", "sea(1000)"), "uneven");
    }
    assert_lacks(JOB(true, "air(1000) ~20", "1000 ~20"), "uneven");
    assert_contains(text, "looks healthy");
}

static void serial_work_is_an_imbalance(void **state)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        assert_contains(JOB(wraps, "work(500) save(1000)", "work(500) ~1000", "work(500) ~1000",
                            "work(500) ~1000"),
                        "uneven: save takes 1.00 s on rank 0, 750 ms above the mean of all "
                        "ranks. It runs on 1 of 4 ranks");
        assert_contains(JOB(wraps, "load(1000) save(write(1200))", "~2200"),
                        "uneven: write takes 1.20 s on rank 0, 600 ms above");
        assert_lacks(text, "healthy");
        assert_contains(
            JOB(wraps, "air(1000) ~800", "air(1000) ~800", "sea(1000) ~800", "sea(1000) save(800)"),
            "uneven: save takes 800 ms on rank 3, 600 ms above");
    }
}

static void components_do_not_hide_an_imbalance(void **state)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        assert_contains(JOB(wraps, "air(2000)", "air(2000)", "sea(1000) ~1000", "sea(1000) ~1000"),
                        "uneven: air takes 2.00 s on rank 0, 500 ms above the mean of all ranks");
        assert_contains(JOB(wraps, "air(rain(500)) ~1000", "air(rain(1500))", "sea(1000) ~500",
                            "sea(1000) ~500"),
                        "uneven: rain takes 1.50 s on rank 1, 500 ms above the mean of the 2 "
                        "ranks that enter it");
        assert_contains(
            JOB(wraps, "work(1000) ~1000", "work(2000)"),
            "uneven: work takes 2.00 s on rank 1, 500 ms above the mean of all ranks. Spread");
    }
}

/* Two steps of 1 s and one of 2 s, in which the hooks are given a share. */
static void capture_with_hooks(uint64_t percent, struct profile *profile)
{
    struct process_report report;
    OK(GPTLinitialize());
    OK(GPTLstart("run"));
    for (int step = 0; step < 3; step++) {
        pass(step < 2 ? SECOND : 2 * SECOND);
        OK(GPTLstep());
    }
    OK(GPTLstop("run"));
    OK(stint_capture_report(&report));
    struct thread_snapshot *thread = report.snapshot.threads;
    uint64_t *ns = thread->paths->figures.ns;
    ns[TIME_IN_HOOKS] = ns[TIME_TOTAL] * percent / 100;
    ns[TIME_SELF] = ns[TIME_TOTAL] -= ns[TIME_IN_HOOKS];
    thread->regions->figures = thread->paths->figures;
    assert_true(stint_profile_of_rank(&report.snapshot, 0, profile));
    stint_snapshot_free(&report.snapshot);
    OK(GPTLfinalize());
}

static void costly_hooks_are_said_first_and_taken_out_of_steps(void **state)
{
    struct profile profile;
    capture_with_hooks(50, &profile);
    assert_int_equal(stint_steps_of(&profile)->bins[1].ns, SECOND);
    assert_int_equal(stint_series_of(profile.regions.rows)->bins[1].ns, SECOND);
    assert_contains(
        findings_of(&profile),
        "2.00 s on 1 rank\nThe shares cannot be trusted: the function hooks took 50% of the run.");
    capture_with_hooks(20, &profile);
    assert_lacks(findings_of(&profile), "trusted");
    assert_contains(text, "The function hooks took 20% of the run");
    capture_with_hooks(4, &profile);
    assert_lacks(findings_of(&profile), "hooks");
}

static void regions_too_short_to_time_are_an_overhead(void **state)
{
    struct profile profile;
    for (int call = 0; call < 1000000; call++)
        spend("tiny", 100);
    OK(stint_capture_profile(0, &profile));
    assert_contains(findings_of(&profile), "distorts them: tiny (1.00M calls of 100 ns). Timing "
                                           "them takes about 25.0 ms (25% of the run).");
    OK(GPTLreset());
    for (int call = 0; call < 10000; call++)
        spend("tiny", 10000);
    OK(stint_capture_profile(0, &profile));
    assert_lacks(findings_of(&profile), "distorts");
}

static void no_step_is_longer_than_the_run(void **state)
{
    struct profile profile;
    pass(5 * SECOND);
    OK(GPTLstart("run"));
    for (int step = 0; step < 10; step++) {
        pass(10 * MS);
        OK(GPTLstep());
    }
    pass(7 * MS);
    OK(GPTLstop("run"));
    OK(stint_capture_profile(0, &profile));
    assert_int_equal(stint_steps_of(&profile)->first.ns, 10 * MS);
    assert_int_equal(stint_steps_of(&profile)->first.longest_call_ns, 10 * MS);
    assert_contains(findings_of(&profile), "107 ms on 1 rank\n");
    assert_lacks(text, "Warm-up");

    OK(GPTLreset());
    for (int step = 0; step < 2; step++) {
        spend("part", MS);
        pass(99 * MS);
        OK(GPTLstep());
    }
    OK(stint_capture_profile(0, &profile));
    assert_contains(findings_of(&profile), "200 ms on 1 rank, 2.00 ms of it in regions\n");
}

static void the_headline_counts_the_threads_that_ran(void **state)
{
    struct process_report report;
    struct profile profile;
    spend("work", SECOND);
    OK(stint_capture_report(&report));
    struct thread_snapshot threads[8] = {
        [0] = *report.snapshot.threads, [5] = *report.snapshot.threads};
    assert_true(stint_profile_of_rank(&(struct snapshot){.threads = threads, .thread_count = 8}, 0,
                                      &profile));
    stint_snapshot_free(&report.snapshot);
    assert_true(profile.total[TOTAL_THREADS] == 8 && profile.total[TOTAL_THREADS_THAT_RAN] == 2);
    assert_contains(findings_of(&profile), "1.00 s on 1 rank, 2 threads in all\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(balanced_components_are_no_imbalance),
        TEST(serial_work_is_an_imbalance),
        TEST(components_do_not_hide_an_imbalance),
        TEST(costly_hooks_are_said_first_and_taken_out_of_steps),
        TEST_IN_RUN(regions_too_short_to_time_are_an_overhead),
        TEST_IN_RUN(no_step_is_longer_than_the_run),
        TEST_IN_RUN(the_headline_counts_the_threads_that_ran),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
