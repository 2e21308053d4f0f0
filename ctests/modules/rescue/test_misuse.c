/* What a mistake gives, and what is said of it. */
#include <limits.h>
#include <pthread.h>

#include "../../support.h"

static void *stop_theirs(void *result)
{
    *(int *)result = GPTLstop("theirs");
    return NULL;
}

static void a_region_is_stopped_only_by_its_own_thread(void **state)
{
    pthread_t thread;
    int result = 0;
    OK(GPTLstart("theirs"));
    pthread_create(&thread, NULL, stop_theirs, &result);
    pthread_join(thread, NULL);
    FAILS(result);
    assert_contains(messages(),
                    "cannot stop \"theirs\": it is on in thread 0, which alone can stop it");
    pass(SECOND);
    OK(GPTLstop("theirs"));
    assert_exactly(wall_of("theirs", 0), 1);
}

static void a_reset_inside_a_region_is_named_at_its_stop(void **state)
{
    OK(GPTLstart("all"));
    OK(GPTLreset());
    FAILS(GPTLstop("all"));
    assert_contains(messages(), "\"all\": a reset has turned it off");
    spend("all", SECOND);
    FAILS(GPTLstop("all"));
    assert_contains(messages(), "\"all\": it is not on");
    OK(GPTLstart("one"));
    OK(GPTLreset_timer("one"));
    FAILS(GPTLstop("one"));
    assert_contains(messages(), "\"one\": a reset has turned it off");
}

static void disabling_across_one_end_of_a_region_is_named(void **state)
{
    OK(GPTLstart("outer"));
    OK(GPTLstart("stop_ignored"));
    OK(GPTLdisable());
    OK(GPTLstop("stop_ignored"));
    OK(GPTLstart("start_ignored"));
    OK(GPTLenable());
    pass(SECOND);
    FAILS(GPTLstop("start_ignored"));
    OK(GPTLstop("outer"));
    assert_contains(messages(), "cannot stop \"start_ignored\"");
    assert_contains(report_text(), "\"stop_ignored\" missed its stop");
    assert_exactly(wall_of("outer", 0), 1);
}

static void garbage_handles_are_refused_and_old_ones_hold(void **state)
{
    int old = 0;
    int garbage[] = {-1, INT_MIN, INT_MAX, 4000000};
    OK(GPTLinit_handle("region", &old));
    for (size_t i = 0; i < sizeof garbage / sizeof *garbage; i++)
        FAILS(GPTLstart_handle("region", &garbage[i]));
    assert_contains(messages(), "cannot start \"region\": -1 is not a handle");
    FAILS(GPTLinitialize());
    OK(GPTLfinalize());
    FAILS(GPTLstart_handle("region", &old));
    assert_contains(messages(), "cannot start \"region\": the library is not initialised");
    OK(GPTLinitialize());
    OK(GPTLstart_handle("region", &old));
    OK(GPTLstop_handle("region", &old));
    assert_int_equal(count_of("region", 0), 1);
}

static void a_misspelt_value_is_given_its_nearest(void **state)
{
    setenv("GPTL_PRINT_METHOD", "fulltree", 1);
    setenv("GPTL_SNAPSHOT_SIGNAL", "9", 1);
    setenv("GPTL_SNAPSHOT_INTERVAL", "-0.5", 1);
    OK(GPTLinitialize());
    assert_contains(messages(), "full_tree; the nearest is full_tree");
    assert_contains(messages(), "GPTL_SNAPSHOT_SIGNAL=\"9\" is ignored");
    assert_contains(messages(), "GPTL_SNAPSHOT_INTERVAL=\"-0.5\" is ignored");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(a_region_is_stopped_only_by_its_own_thread),
        TEST_IN_RUN(a_reset_inside_a_region_is_named_at_its_stop),
        TEST_IN_RUN(disabling_across_one_end_of_a_region_is_named),
        TEST_IN_RUN(garbage_handles_are_refused_and_old_ones_hold),
        TEST(a_misspelt_value_is_given_its_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
