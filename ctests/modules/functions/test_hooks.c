/* Function hooks on the injected clock: sampling, estimates, and mixing with regions. */
#include "../../support.h"
#include "core/threads.h"
#include "modules/functions/hook_time.h"
#include "session/capture.h"
#include "subjects.h"

static struct profile profile;
static uint64_t seed;

static void capture(void)
{
    stint_profile_free(&profile);
    OK(stint_capture_profile(0, &profile));
}

static const struct merged_stats *region(const char *name)
{
    for (uint32_t i = 0; i < profile.regions.count; i++)
        if (strcmp(stint_profile_text(&profile, profile.regions.rows[i].name), name) == 0)
            return &profile.regions.rows[i].stats;
    fail_msg("there is no region %s", name);
    abort();
}

static uint64_t total_ns(const char *name)
{
    return (uint64_t)region(name)->ns[TIME_TOTAL];
}

static uint64_t calls(const char *name)
{
    return region(name)->count[COUNT_CALLS];
}

static const char *full_tree(void)
{
    static char text[1024];
    char *end = text;
    capture();
    for (uint32_t i = 0; i < profile.paths.count; i++) {
        const struct row *path = &profile.paths.rows[i];
        end += sprintf(end, "%s>%s:%d ",
                       path->parent == NO_PARENT
                           ? ""
                           : stint_path_name(&profile, &profile.paths.rows[path->parent]),
                       stint_path_name(&profile, path), (int)path->stats.count[COUNT_CALLS]);
    }
    return text;
}

static void region_with_leaf(void)
{
    OK(GPTLstart("leaf"));
    leaf(2 * MS);
    OK(GPTLstop("leaf"));
    call_mpi(MS, 8);
}

static void functions_regions_and_mpi_calls_share_a_tree(void **state)
{
    outer(region_with_leaf);
    leaf(4 * MS);
    assert_string_equal(full_tree(),
                        ">outer:1 outer>leaf:1 leaf>leaf():1 outer>MPI_Send:1 >leaf():1 ");
    assert_int_equal(total_ns("outer"), 3 * MS);
    assert_int_equal(region("outer")->ns[TIME_IN_MPI], MS);
    assert_int_equal(total_ns("leaf()"), 6 * MS);
    assert_exactly(wall_of("leaf", 0), 0.002);
    char name[16];
    OK(GPTLget_regionname(0, 0, name, sizeof name));
    assert_string_equal(name, "outer");
}

static void nothing(void)
{
}

static void recursion_counts_every_call_and_times_once(void **state)
{
    descend(1000, nothing);
    assert_string_equal(full_tree(), ">descend:1000 ");
    assert_int_equal(total_ns("descend"), SECOND);
    assert_int_equal(region("descend")->count[COUNT_RECURSIVE_CALLS], 999);
}

static void stop_then_work(void)
{
    pass(MS);
    OK(GPTLstop("x"));
    pass(2 * MS);
    descend(1, nothing);
}

static void start_x(void)
{
    OK(GPTLstart("x"));
}

static void a_region_may_start_or_stop_in_a_function_of_its_own(void **state)
{
    OK(GPTLstart("x"));
    inner(stop_then_work);
    assert_string_equal(full_tree(), ">x:1 x>inner:0 >inner:1 inner>descend:1 ");
    assert_int_equal(total_ns("inner"), 4 * MS);
    outer(start_x);
    pass(8 * MS);
    inner(stop_then_work);
    assert_exactly(wall_of("x", 0), 0.010);
    assert_string_equal(messages(), "");
}

static void begin_anew(void)
{
    pass(MS);
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    spend("x", 2 * MS);
    assert_string_equal(full_tree(), ">outer:1 outer>x:1 ");
    assert_lacks(report_text(), "WARNING");
    OK(GPTLreset());
    spend("x", 4 * MS);
    OK(GPTLdisable());
    descend(1, nothing);
}

static void running_functions_outlast_runs_resets_and_pauses(void **state)
{
    outer(begin_anew);
    OK(GPTLenable());
    assert_string_equal(full_tree(), ">outer:1 outer>x:1 ");
    assert_int_equal(total_ns("outer"), 5 * MS);
    assert_string_equal(messages(), "");
}

enum { MANY = 1000000 };

static void steady_calls(void)
{
    for (int i = 0; i < MANY; i++)
        leaf(5);
}

static void a_brief_function_is_counted_exactly_and_timed_by_sample(void **state)
{
    outer(steady_calls);
    for (int i = 0; i < 20000; i++) {
        spend("x", 5);
        descend(1, nothing);
    }
    capture();
    const struct merged_stats *brief = region("leaf()");
    assert_int_equal(brief->count[COUNT_CALLS], MANY);
    assert_in_range(stint_timed_calls(brief->count), 25000, 40000);
    assert_int_equal(brief->ns[TIME_RAW], 5 * stint_timed_calls(brief->count));
    assert_int_equal(brief->ns[TIME_TOTAL], 5 * MANY);
    assert_int_equal(stint_error_ns(brief->count), 0);
    assert_int_equal(
        region("x")->count[COUNT_UNTIMED_CALLS] + region("descend")->count[COUNT_UNTIMED_CALLS], 0);
    assert_contains(report_text(), "\n~   leaf()");
    assert_contains(report_text(), "\n-finstrument-functions-exclude-function-list=leaf\n");
}

static void one_switch_times_every_call(void **state)
{
    setenv("GPTL_SAMPLE", "0", 1);
    OK(GPTLinitialize());
    outer(steady_calls);
    capture();
    assert_int_equal(stint_timed_calls(region("leaf()")->count), MANY);
    assert_int_equal(region("leaf()")->ns[TIME_RAW], 5 * MANY);
}

static uint64_t true_ns;

static void one_in_100_is_long(void)
{
    for (int i = 0; i < MANY; i++) {
        const uint64_t ns = (seed ? draw(&seed, 100) : (uint32_t)i % 100) == 0 ? 500 : 5;
        true_ns += ns;
        leaf(ns);
    }
    pass(SECOND); /* So that the parent is no bound. */
}

static void rare_long_calls_are_estimated_within_the_stated_error(void **state)
{
    enum { TRIALS = 12 };
    double squares = 0, sum = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        OK(GPTLreset());
        seed = trial % 2 ? trial : 0; /* At random, or at every hundredth. */
        true_ns = 0;
        outer(one_in_100_is_long);
        capture();
        const double miss = (double)total_ns("leaf()") - (double)true_ns;
        const double error = (double)stint_error_ns(region("leaf()")->count);
        assert_true(error > 0.02 * (double)true_ns && error < 0.05 * (double)true_ns);
        assert_true(miss < 3.5 * error && -miss < 3.5 * error);
        squares += miss * miss / (error * error);
        sum += miss / (double)true_ns;
    }
    assert_true(squares / TRIALS > 0.25 && squares / TRIALS < 2.5);
    assert_true(sum / TRIALS < 0.03 && sum / TRIALS > -0.03);
}

static void turns_slow(void)
{
    steady_calls();
    for (int i = 0; i < 10000; i++)
        leaf(MS);
}

static void a_function_that_turns_slow_is_timed_again(void **state)
{
    outer(turns_slow);
    capture();
    assert_in_range(total_ns("leaf()"), 10 * SECOND - 96 * MS, total_ns("outer"));
}

static void uneven_leaf(void)
{
    leaf(draw(&seed, 200) ? 3 : 1500);
    if (draw(&seed, 5000) == 0)
        spend("x", draw(&seed, 100000));
}

static void uneven_calls(void)
{
    for (int i = 0; i < 100000; i++) {
        inner(uneven_leaf);
        uneven_leaf();
    }
}

static void no_child_exceeds_its_parent_and_regions_stay_exact(void **state)
{
    for (uint64_t trial = 1; trial <= 10; trial++) {
        OK(GPTLreset());
        seed = trial;
        const uint64_t began = injected_ns;
        outer(uneven_calls);
        capture();
        stint_wide self_sum = 0;
        for (uint32_t i = 0; i < profile.paths.count; i++) {
            stint_wide left = profile.paths.rows[i].stats.ns[TIME_TOTAL];
            for (const struct row *child = profile.paths.rows;
                 child < profile.paths.rows + profile.paths.count; child++) {
                assert_true(child->parent != i || child->stats.ns[TIME_TOTAL] <= left);
                left -= child->parent == i ? child->stats.ns[TIME_TOTAL] : 0;
            }
            self_sum += profile.paths.rows[i].stats.ns[TIME_SELF];
        }
        assert_int_equal(self_sum, injected_ns - began);
        assert_exactly(stint_seconds(total_ns("x")), wall_of("x", 0));
    }
}

static void thousand_calls(void)
{
    for (int i = 0; i < 1000; i++)
        leaf(100);
    descend(11, nothing);
    pass(MS);
}

static void the_cost_of_hooks_is_taken_out(void **state)
{
    OK(GPTLstart("x"));
    outer(thousand_calls);
    pass(500);
    OK(GPTLstop("x"));
    *stint_hook_costs(&stint_self->tree) = (struct hook_costs){
        .untimed = 7000, .timed = 30000, .passive = 9000, .within_timed = 10000};
    capture();
    assert_int_equal(total_ns("leaf()"), 1000 * 90);
    assert_int_equal(total_ns("descend"), 11 * MS - 10 - 10 * 9);
    assert_int_equal(total_ns("outer"), 12 * MS + 1000 * 100 - 10 - 1001 * 30 - 10 * 9);
    assert_int_equal(region("x")->ns[TIME_IN_HOOKS], 1002 * 30 + 10 * 9);
    assert_int_equal(region("x")->ns[TIME_RAW], 12 * MS + 1000 * 100 + 500);
}

static void three_paths(void)
{
    leaf(MS);
    inner(stop_then_work);
    inner(nothing);
    leaf(MS);
}

static void paths_past_the_budget_are_folded_and_still_counted(void **state)
{
    setenv("GPTL_FUNCTION_PATHS", "2", 1);
    OK(GPTLinitialize());
    outer(start_x);
    outer(three_paths);
    assert_string_equal(
        full_tree(),
        ">outer:2 outer>x:1 outer>leaf():2 >(folded):0 (folded)>inner:2 (folded)>descend:1 ");
    assert_int_equal(calls("inner"), 2);
    assert_int_equal(region("outer")->ns[TIME_SELF], 4 * MS);
    assert_contains(report_text(), "WARNING: 3 function call(s) were folded");
    stint_profile_free(&profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(functions_regions_and_mpi_calls_share_a_tree),
        TEST_IN_RUN(recursion_counts_every_call_and_times_once),
        TEST_IN_RUN(a_region_may_start_or_stop_in_a_function_of_its_own),
        TEST_IN_RUN(running_functions_outlast_runs_resets_and_pauses),
        TEST_IN_RUN(a_brief_function_is_counted_exactly_and_timed_by_sample),
        TEST(one_switch_times_every_call),
        TEST_IN_RUN(rare_long_calls_are_estimated_within_the_stated_error),
        TEST_IN_RUN(a_function_that_turns_slow_is_timed_again),
        TEST_IN_RUN(no_child_exceeds_its_parent_and_regions_stay_exact),
        TEST_IN_RUN(the_cost_of_hooks_is_taken_out),
        TEST(paths_past_the_budget_are_folded_and_still_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
