/* The contract of each function in gptl.h. */
#include "../support.h"

#include <limits.h>
#include <math.h>
#include <sys/mman.h>

#include "core/threads.h"

static void calls_need_a_run(void **state)
{
    int number = 7, handle = 0;
    double value = 7;
    char name[8];
    for (int round = 0; round < 2; round++) {
        assert_false(GPTLis_initialized());
        FAILS(GPTLstart("a"));
        FAILS(GPTLstop("a"));
        FAILS(GPTLstart_handle("a", &handle));
        FAILS(GPTLstartstop_val("a", 1));
        FAILS(GPTLstamp(&value, &value, &value));
        FAILS(GPTLreset());
        FAILS(GPTLreset_timer("a"));
        FAILS(GPTLget_wallclock("a", 0, &value));
        FAILS(GPTLget_count("a", 0, &number));
        FAILS(GPTLget_threadwork("a", &value, &value));
        FAILS(GPTLget_nregions(0, &number));
        FAILS(GPTLget_regionname(0, 0, name, sizeof name));
        FAILS(GPTLpr(0));
        FAILS(GPTLfinalize());
        assert_int_equal(GPTLnum_errors(), 14);
        assert_true(number == 7 && value == 7 && handle == 0);

        OK(GPTLinitialize());
        assert_true(GPTLis_initialized());
        FAILS(GPTLinitialize());
        assert_int_equal(count_of("a", 0), -1);
        spend("a", 1);
        OK(GPTLfinalize());
        assert_int_equal(GPTLnum_errors(), 0);
    }
    assert_contains(messages(), "GPTL error: cannot start \"a\": the library is not initialised\n");
}

static void a_repeated_mistake_is_counted_and_hides_no_other(void **state)
{
    char name[24];
    for (int i = 0; i < 25; i++)
        FAILS(GPTLstop("never"));
    assert_int_equal(occurrences(messages(), "GPTL error:"), 3);
    for (int i = 0; i < 25; i++) {
        snprintf(name, sizeof name, "other%d", i);
        FAILS(GPTLstop(name));
    }
    assert_int_equal(occurrences(messages(), "GPTL error:"), 10);
    FAILS(GPTLstart(""));
    assert_contains(messages(), "whose name is empty");
    assert_int_equal(GPTLnum_errors(), 51);
    assert_contains(report_text(), "WARNING: 51 call(s)");
    assert_contains(report_text(), "WARNING: 25 times: thread 0 cannot stop \"never\"");
    assert_contains(report_text(), "WARNING: 1 time: cannot start a region whose name is empty.");
    assert_contains(profile_text(), "\"count\": 25, \"text\": \"thread 0 cannot stop \\\"never");
}

static void disabled_calls_do_nothing(void **state)
{
    int handle = 0;
    double value = 7;
    OK(GPTLdisable());
    OK(GPTLstart("a"));
    OK(GPTLstop("b"));
    OK(GPTLinit_handle("a", &handle));
    OK(GPTLstart_handle("a", &handle));
    OK(GPTLstop_handle("a", &handle));
    OK(GPTLstartstop_val("a", -1));
    OK(GPTLget_threadwork("a", &value, &value));
    assert_true(handle == 0 && value == 7 && GPTLnum_errors() == 0);

    OK(GPTLenable());
    OK(GPTLinitialize());
    OK(GPTLstart("a"));
    OK(GPTLdisable());
    OK(GPTLstop("a"));
    assert_true(is_on("a"));
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    spend("a", SECOND);
    assert_exactly(wall_of("a", 0), 1);
}

static void handles_stand_for_names(void **state)
{
    int early = 0, late = 0, other = 0, zero = 0, garbage = 123456789, negative = -3;
    OK(GPTLinit_handle("a", &early));
    assert_true(early > 0);
    for (int run = 0; run < 2; run++) {
        OK(GPTLinitialize());
        OK(GPTLinit_handle("b", &other));
        assert_int_equal(count_of("b", 0), -1);
        for (int i = 0; i < 10; i++) {
            OK(GPTLstart_handle("a", &late));
            OK(GPTLstop("a"));
            OK(GPTLstart("a"));
            OK(GPTLstop_handle("a", &early));
        }
        assert_int_equal(late, early);
        FAILS(GPTLstart_handle("b", &early));
        FAILS(GPTLstart_handle("a", &other));
        FAILS(GPTLstart_handle("a", &garbage));
        FAILS(GPTLstart_handle("a", &negative));
        OK(GPTLstart("a"));
        FAILS(GPTLstop_handle("a", &zero));
        FAILS(GPTLstop_handle("a", &other));
        assert_true(is_on("a"));
        assert_int_equal(count_of("a", 0), 20);
        OK(GPTLfinalize());
    }
    assert_contains(messages(), "belongs to \"b\"");
}

static void null_and_empty_arguments_are_errors(void **state)
{
    spend("a", 1);
    FAILS(GPTLstart(NULL));
    FAILS(GPTLstop(NULL));
    FAILS(GPTLstart(""));
    FAILS(GPTLstop(""));
    FAILS(GPTLstart_padded("   ", 3));
    FAILS(GPTLstart_padded("a", -1));
    FAILS(GPTLstart_padded(NULL, 4));
    FAILS(GPTLstart_handle("a", NULL));
    FAILS(GPTLget_count("a", 0, NULL));
    FAILS(GPTLget_wallclock(NULL, 0, &(double){0}));
    FAILS(GPTLreset_timer(NULL));
    FAILS(GPTLpr_file(NULL));
    FAILS(GPTLset_fact(NULL, "x"));
    FAILS(GPTLprint_memusage(NULL));
    assert_int_equal(GPTLnum_errors(), 14);
    assert_int_equal(count_of("a", 0), 1);
}

static void given_values_count_as_calls(void **state)
{
    double latest = 0;
    OK(GPTLstart("outer"));
    OK(GPTLstartstop_val("given", 0.1));
    spend("given", SECOND);
    OK(GPTLstartstop_val("given", 2.5));
    FAILS(GPTLstartstop_val("given", -0.5));
    FAILS(GPTLstartstop_val("given", NAN));
    FAILS(GPTLstartstop_val("given", INFINITY));
    OK(GPTLstop("outer"));
    OK(GPTLget_wallclock_latest("given", -1, &latest));
    assert_exactly(latest, 2.5);
    assert_contains(report_text(), "\n    given        3     -       3.600    2.500    0.100");
}

static void queries_leave_out_the_open_interval(void **state)
{
    int count = 0, on = 0;
    long long counters[2] = {5, 6};
    double wall = 0, user = 1, system = 1;
    spend("a", 2 * SECOND);
    OK(GPTLstart("a"));
    pass(SECOND);
    OK(GPTLquery("a", 0, &count, &on, &wall, &user, &system, counters, 2));
    assert_true(count == 1 && on == 1 && wall == 2 && user == 0 && system == 0);
    assert_true(counters[0] == 5 && counters[1] == 6);
    FAILS(GPTLget_count("A", 0, &count));
    FAILS(GPTLget_count("a", 1, &count));
    assert_int_equal(count, 1);
}

static void counts_have_64_bits(void **state)
{
    int narrow = 0;
    OK(GPTLstart("hot"));
    stint_self->top->state += (uint64_t)ONE_CALL << 33; /* As if the calls had been made. */
    OK(GPTLstop("hot"));
    OK(GPTLget_count("hot", 0, &narrow));
    assert_int_equal(narrow, INT_MAX);
    assert_int_equal(count_of("hot", 0), (1LL << 33) + 1);
    assert_contains(profile_text(), "\"calls\":8589934593,");
}

static void regions_are_listed_in_order_of_first_start(void **state)
{
    int count = 0;
    char name[8] = "xxxxxxx";
    OK(GPTLstart("first"));
    spend("second", 1);
    OK(GPTLstop("first"));
    spend("second", 1);
    OK(GPTLget_nregions(-1, &count));
    assert_int_equal(count, 2);
    OK(GPTLget_regionname(0, 1, name, 3));
    assert_string_equal(name, "secxxxx");
    OK(GPTLget_regionname(0, -5, name, sizeof name));
    assert_string_equal(name, "first");
    FAILS(GPTLget_regionname(0, 2, name, sizeof name));
}

static void resets_turn_regions_off_and_keep_names(void **state)
{
    spend("a", SECOND);
    spend("b", SECOND);
    OK(GPTLreset_timer("a"));
    OK(GPTLreset_timer("unknown"));
    assert_true(count_of("a", 0) == 0 && wall_of("a", 0) == 0 && wall_of("b", 0) == 1);
    OK(GPTLstart("b"));
    OK(GPTLreset());
    FAILS(GPTLstop("b"));
    spend("a", 3 * SECOND);
    assert_true(count_of("b", 0) == 0 && wall_of("a", 0) == 3);
    assert_string_equal(tree_text(), "  a\n  b\n");
}

static void stamps_follow_the_clock(void **state)
{
    double before = 0, after = 0, user = -1, system = -1;
    pass(SECOND - injected_ns % SECOND);
    OK(GPTLstamp(&before, &user, &system));
    pass(3 * SECOND);
    OK(GPTLstamp(&after, &user, &system));
    assert_exactly(after - before, 3);
    assert_true(user >= 0 && system >= 0);
}

static void memory_figures_follow_the_process(void **state)
{
    const size_t bytes = 64 << 20;
    float size_before = 0, resident_before = 0, size = 0, resident = 0, peak = 0;
    OK(GPTLget_procsiz(&size_before, &resident_before));
    char *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(block, 1, bytes);
    OK(GPTLget_procsiz(&size, &resident));
    munmap(block, bytes);
    OK(GPTLget_memusage(&peak));
    assert_true(peak > 64);
    if (STINT_USE_PROC)
        assert_true(size - size_before >= 64 && resident - resident_before > 60);
    else
        assert_true(size == -1 && resident == -1);
}

static void event_functions_name_what_is_wrong(void **state)
{
    int code = 0;
    char name[128];
    spend("a", 1);
    assert_int_equal(GPTL_PAPIlibraryinit(), STINT_HAS_PAPI ? 0 : -1);
    assert_int_equal(GPTLevent_name_to_code("PAPI_TOT_CYC", &code), STINT_HAS_PAPI ? 0 : -1);
    assert_int_equal(occurrences(messages(), "no PAPI counters"), STINT_HAS_PAPI ? 0 : 2);
    OK(GPTLevent_code_to_name(GPTL_IPC, name));
    assert_string_equal(name, "GPTL_IPC");
    FAILS(GPTLevent_code_to_name(8, name));
    FAILS(GPTLevent_name_to_code("PAPI_NONSENSE", &code));
    FAILS(GPTLevent_name_to_code(NULL, &code));
    FAILS(GPTLget_eventvalue("a", "GPTL_IPC", 0, &(double){0}));
    assert_contains(messages(), "GPTL_IPC of \"a\": it is not among the run's events");
}

static void facts_reach_the_profile_and_end_with_the_run(void **state)
{
    OK(GPTLset_fact("grid", "coarse"));
    OK(GPTLinitialize());
    OK(GPTLset_fact("case", "say \"hi\"\n"));
    OK(GPTLset_fact("grid", "ne30"));
    assert_contains(profile_text(),
                    "\"facts\": [\n"
                    "  {\"rank\": 0, \"key\": \"case\", \"value\": \"say \\\"hi\\\"\\u000a\"},\n"
                    "  {\"rank\": 0, \"key\": \"grid\", \"value\": \"ne30\"}\n]");
    OK(GPTLfinalize());
    OK(GPTLinitialize());
    assert_contains(profile_text(), "\"facts\": [\n]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(calls_need_a_run),
        TEST_IN_RUN(a_repeated_mistake_is_counted_and_hides_no_other),
        TEST(disabled_calls_do_nothing),
        TEST(handles_stand_for_names),
        TEST_IN_RUN(null_and_empty_arguments_are_errors),
        TEST_IN_RUN(given_values_count_as_calls),
        TEST_IN_RUN(queries_leave_out_the_open_interval),
        TEST_IN_RUN(counts_have_64_bits),
        TEST_IN_RUN(regions_are_listed_in_order_of_first_start),
        TEST_IN_RUN(resets_turn_regions_off_and_keep_names),
        TEST_IN_RUN(stamps_follow_the_clock),
        TEST(memory_figures_follow_the_process),
        TEST_IN_RUN(event_functions_name_what_is_wrong),
        TEST(facts_reach_the_profile_and_end_with_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
