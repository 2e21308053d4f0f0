/* The timeline, to the nanosecond. A process has one, so each test has a process. */
#include "../../support.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/counter.h"
#include "modules/trace/trace.h"

static const char *trace_text(void)
{
    stint_timeline_print_alone();
    return file_text("timing.trace.json");
}

static void begin(void)
{
    setenv("GPTL_TRACE", "1", 1);
    injected_ns |= 1;
    OK(GPTLinitialize());
}

/* Calls that touch are a nanosecond apart. */
static void calls_and_steps_are_where_they_were(void **state)
{
    begin();
    pass(1000);
    OK(GPTLstart("all"));
    for (int step = 0; step < 3; step++) {
        spend("a \"b\"", 1500);
        call_mpi(25, 8);
        OK(GPTLstep());
    }
    OK(GPTLstart("x") | GPTLstart("y"));
    pass(10);
    OK(GPTLstop("x"));
    pass(10);
    OK(GPTLstop("y") | GPTLfinalize());
    /* A later run may have another clock. */
    OK(GPTLsetutr(GPTLclockgettime) | GPTLinitialize());
    spend("later", 5);
    const char *text = trace_text();
    assert_contains(text, "{\"ph\":\"X\",\"pid\":4096,\"tid\":4096,\"ts\":4.050,\"dur\":1.499,"
                          "\"name\":\"a \\\"b\\\"\"}");
    assert_contains(text, "\"ts\":5.550,\"dur\":0.024,\"name\":\"MPI_Send\"");
    assert_contains(text, "\"ts\":4.050,\"s\":\"p\",\"name\":\"end of step 2\"");
    assert_contains(text, "\"ts\":1.000,\"dur\":4.594,\"name\":\"all\"");
    assert_contains(text, "\"ph\":\"e\",\"pid\":4096,\"tid\":4096,\"ts\":5.595,");
    assert_contains(text, "\"ts\":5.595,\"dur\":0.005,\"name\":\"later\"");
}

static void a_range_of_steps_cuts_what_spans_it(void **state)
{
    setenv("GPTL_TRACE_STEPS", "4-5", 1);
    begin();
    OK(GPTLstart("all"));
    for (int step = 0; step < 10; step++) {
        spend("solve", 1000);
        OK(GPTLstep());
    }
    OK(GPTLstop("all"));
    const char *text = trace_text();
    assert_contains(text, "\"ts\":3.000,\"dur\":2.000,\"name\":\"all\"");
    assert_int_equal(occurrences(text, "\"X\""), 3);
    assert_int_equal(occurrences(text, "end of step"), 2);
}

static void a_full_buffer_keeps_the_outer_calls_and_says_so(void **state)
{
    setenv("GPTL_TRACE_CALLS", "10", 1);
    begin();
    OK(GPTLstart("all"));
    for (int call = 0; call < 5000; call++)
        spend("solve", 1000);
    OK(GPTLstop("all"));
    const char *text = trace_text();
    assert_int_equal(occurrences(text, "solve"), 10);
    assert_contains(text, "\"ts\":0.000,\"dur\":5000.000,\"name\":\"all\"");
    assert_contains(
        text, "\"ts\":10.000,\"s\":\"t\",\"name\":\"buffer full: 4990 later event(s) dropped\"");
    assert_contains(messages(), "raise GPTL_TRACE_CALLS");
    assert_int_equal(count_of("solve", 0), 5000);
}

static void streams_are_tracks_and_overlap_gets_another(void **state)
{
    int name = 0;
    begin();
    OK(GPTLinit_handle("kernel", &name));
    const uint64_t now = stint_monotonic_ns();
    static const uint64_t works[][3] = {{7, 100, 200}, {8, 150, 250}, {7, 190, 300}, {7, 200, 210}};
    for (size_t i = 0; i < COUNT_OF(works); i++)
        stint_trace_device_work(&(struct device_work){.name = (uint32_t)name,
                                                      .device = 1,
                                                      .stream = (uint32_t)works[i][0],
                                                      .start_ns = now + works[i][1],
                                                      .end_ns = now + works[i][2]});
    const char *text = trace_text();
    assert_int_equal(occurrences(text, "GPU 1 stream 7"), 2);
    assert_contains(text, "\"tid\":7681,\"ts\":0.150,\"dur\":0.100,");
    assert_contains(text, "\"tid\":7682,\"ts\":0.190,");
    assert_contains(text, "\"tid\":7680,\"ts\":0.200,");
}

static void a_drifting_clock_is_interpolated(void **state)
{
    const struct clock_lag lag = {{SECOND, 101 * SECOND}, {-5000, -6000}};
    assert_int_equal(stint_on_trace_clock(&lag, 51 * SECOND), 51 * SECOND - 5500);
    assert_int_equal(stint_on_trace_clock(&lag, SECOND / 2), SECOND / 2 - 4995);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(calls_and_steps_are_where_they_were),
        TEST(a_range_of_steps_cuts_what_spans_it),
        TEST(a_full_buffer_keeps_the_outer_calls_and_says_so),
        TEST(streams_are_tracks_and_overlap_gets_another),
        TEST(a_drifting_clock_is_interpolated),
    };
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        const struct CMUnitTest one[] = {tests[i]};
        int status = 1;
        if (fork() == 0)
            exit(cmocka_run_group_tests(one, NULL, NULL));
        wait(&status);
        failures += status != 0;
    }
    return failures;
}
